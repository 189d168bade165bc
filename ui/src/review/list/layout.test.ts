import { expect, test } from "vitest";
import { anEdit } from "../fixtures";
import { arrange, extend, type Layout, misplaced } from "./layout";

const vwce = (id: number) => anEdit(id);
const ivv = (id: number) => anEdit(id, { group: "iShares", label: "IVV", key: 1 });

const draw = ({ entries }: Layout) =>
  entries
    .map((entry) => {
      if (entry.kind === "edit") return entry.id;
      if (entry.kind === "group") return `${entry.name}:`;
      return entry.kind === "row"
        ? entry.label
        : { arrivals: "|", attention: "!", others: "-" }[entry.kind];
    })
    .join(" ");

test("each group and row gets a heading", () => {
  expect(draw(arrange([ivv(2), vwce(1), vwce(3)]))).toBe("iShares: IVV 2 Vanguard: VWCE 1 3");
});

test("a layout begun from the top ends as one made at once", () => {
  const doubtful = [ivv(5), vwce(4)].map((edit) => ({ ...edit, rating: "doubtful" as const }));
  for (const edits of [[...doubtful, ivv(2), vwce(1)], [ivv(2), vwce(1)], doubtful]) {
    for (let length = 0; length <= edits.length; length++) {
      expect(arrange(edits, arrange(edits.slice(0, length)))).toEqual(arrange(edits));
    }
  }
});

test("below a top that is drawn already, what needs attention still comes before the rest", () => {
  const edits = [ivv(2), anEdit(3, { rating: "doubtful" }), vwce(1)];
  const layout = arrange(edits, arrange([vwce(1)]));
  expect(draw(layout)).toBe("Vanguard: VWCE 1 ! Vanguard: VWCE 3 - iShares: IVV 2");
  expect(misplaced(layout, edits)).toBe(0);
});

test("what needs attention comes first, and deciding its row does not take it in", () => {
  const layout = arrange([vwce(1), anEdit(2, { rating: "doubtful" }), vwce(3)]);
  expect(draw(layout)).toBe("! Vanguard: VWCE 2 - Vanguard: VWCE 1 3");
  expect(layout.places.get(1)?.sameRow).toEqual([1, 3]);
});

test("two rows with one label stay apart", () => {
  const layout = arrange([vwce(1), vwce(3), anEdit(2, { key: 24 })]);
  expect(draw(layout)).toBe("Vanguard: VWCE 1 3 VWCE 2");
});

test("arrivals go below everything, even when they sort first", () => {
  const once = extend(arrange([vwce(1)]), [vwce(1), ivv(2)]);
  const twice = extend(once, [vwce(1), ivv(2), ivv(3)]);
  expect(draw(twice)).toBe("Vanguard: VWCE 1 | iShares: IVV 2 IVV 3");
  expect(twice.arrived).toBe(2);
});

test("an arrival does not join a row that is already listed", () => {
  const layout = extend(arrange([vwce(1)]), [vwce(1), vwce(2)]);
  expect(layout.places.get(1)?.sameRow).toEqual([1]);
});

test("an edit that leaves the view keeps its row", () => {
  const layout = arrange([vwce(1), vwce(2)]);
  expect(extend(layout, [vwce(2)])).toBe(layout);
});
