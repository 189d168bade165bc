import { expect, test } from "vitest";
import { eligible, nameOf, undoable } from "./choices";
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

test("the undo key never reaches an edit that has moved on or been sent", () => {
  const can = { approve: false, reject: false, undo: true, correct: false };
  const approved = (id: number) => anEdit(id, { state: "approved", revision: 2, can });
  const now = [approved(1), { ...approved(2), revision: 3 }, { ...approved(3), sent: true }];
  const byId = new Map(now.map((edit) => [edit.id, edit]));
  expect(undoable([1, 2, 3].map(approved), byId)).toEqual([approved(1)]);
});
