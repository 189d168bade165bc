import { expect, test } from "vitest";
import { anEdit } from "../fixtures";
import { arrange, extend, type Layout } from "./layout";

const vwce = (id: number) => anEdit(id);
const ivv = (id: number) => anEdit(id, { provider: "iShares", fund: "IVV", key: 1 });

const draw = ({ rows }: Layout) =>
  rows
    .map((row) => {
      if (row.kind === "edit") return row.id;
      if (row.kind === "provider") return `${row.name}:`;
      return row.kind === "fund"
        ? row.label
        : { arrivals: "|", attention: "!", others: "-" }[row.kind];
    })
    .join(" ");

test("each provider and fund gets a heading", () => {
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

test("what needs attention comes first, and deciding its fund does not take it in", () => {
  const layout = arrange([vwce(1), anEdit(2, { rating: "doubtful" }), vwce(3)]);
  expect(draw(layout)).toBe("! Vanguard: VWCE 2 - Vanguard: VWCE 1 3");
  expect(layout.places.get(1)?.fund).toEqual([1, 3]);
});

test("two funds with one ticker stay apart", () => {
  const layout = arrange([vwce(1), vwce(3), anEdit(2, { key: 24 })]);
  expect(draw(layout)).toBe("Vanguard: VWCE 1 3 VWCE 2");
});

test("arrivals go below everything, even when they sort first", () => {
  const once = extend(arrange([vwce(1)]), [vwce(1), ivv(2)]);
  const twice = extend(once, [vwce(1), ivv(2), ivv(3)]);
  expect(draw(twice)).toBe("Vanguard: VWCE 1 | iShares: IVV 2 IVV 3");
  expect(twice.arrived).toBe(2);
});

test("an arrival does not join a fund that is already listed", () => {
  const layout = extend(arrange([vwce(1)]), [vwce(1), vwce(2)]);
  expect(layout.places.get(1)?.fund).toEqual([1]);
});

test("an edit that leaves the view keeps its row", () => {
  const layout = arrange([vwce(1), vwce(2)]);
  expect(extend(layout, [vwce(2)])).toBe(layout);
});
