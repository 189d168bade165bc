import { expect, test } from "vitest";
import { canOverride, eligible, nameOf, undoable, unhindered, withWholeNewRows } from "./choices";
import { anEdit } from "./fixtures";

test("approving a selection leaves its conflicts alone", () => {
  const edits = [anEdit(1), anEdit(2, { state: "conflict" })];
  expect(eligible("approve", edits)).toEqual([edits[0]]);
  expect(eligible("keepOurs", edits)).toEqual([edits[1]]);
});

test("edits are named as closely as they allow", () => {
  expect(nameOf([anEdit(1)])).toBe("ISIN of VWCE");
  expect(nameOf([anEdit(1), anEdit(2)])).toBe("2 edits of VWCE");
  expect(nameOf([anEdit(1), anEdit(2, { key: 1 })])).toBe("2 edits");
});

test("rows with a key of several columns are told apart by its values", () => {
  const at = (id: number, Shop: string) => anEdit(id, { key: { Shop, Album: 1 } });
  expect(nameOf([at(1, "DUB"), at(2, "DUB")])).toBe("2 edits of VWCE");
  expect(nameOf([at(1, "DUB"), at(2, "OSL")])).toBe("2 edits");
});

test("one cell of a new row stands for all that it has now", () => {
  const cell = (id: number) => anEdit(id, { new_row: 2 });
  const all = [anEdit(1), cell(2), { ...cell(3), state: "superseded" as const }, cell(4)];
  expect(withWholeNewRows([cell(4)], all)).toEqual([cell(2), cell(4)]);
  expect(nameOf([cell(2), cell(4)])).toBe("the new fund VWCE");
});

test("the undo key never reaches an edit that has moved on or been sent", () => {
  const can = { approve: false, reject: false, undo: true, correct: false, send: false };
  const approved = (id: number) => anEdit(id, { state: "approved", revision: 2, can });
  const now = [approved(1), { ...approved(2), revision: 3 }, { ...approved(3), has_left: true }];
  const byId = new Map(now.map((edit) => [edit.id, edit]));
  expect(undoable([1, 2, 3].map(approved), byId)).toEqual([approved(1)]);
});

test("approval leaves out what the team holds back, and a rejection is overridden one at a time", () => {
  const [free, own] = [anEdit(1), anEdit(2, { obstacle: "second_approver" })];
  const rejected = (id: number, partner: number | null = null) =>
    anEdit(id, { obstacle: "rejected", partner });
  const all = [free, own, rejected(3)];
  expect([unhindered("approve", all), unhindered("reject", all)]).toEqual([[free], all]);
  const selections = [
    [rejected(3)],
    [rejected(3, 4), rejected(4, 3)],
    [rejected(3), rejected(4)],
    [own],
  ];
  expect(selections.map((edits) => canOverride("approve", edits))).toEqual([
    true,
    true,
    false,
    false,
  ]);
});
