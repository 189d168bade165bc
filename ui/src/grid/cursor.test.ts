import { expect, test } from "vitest";
import { at, blockOf, moved } from "./cursor";

const SIZE = { rows: 1000, columns: 5, rowsInView: 20 };
const START = at({ row: 10, column: 2 });

const press = (chord: string) => ({
  key: chord.split("+").at(-1) ?? "",
  shiftKey: chord.includes("Shift"),
  ctrlKey: chord.includes("Ctrl"),
  metaKey: false,
});

test.each([
  ["ArrowDown", 11, 2],
  ["PageUp", 0, 2],
  ["PageDown", 30, 2],
  ["Ctrl+ArrowDown", 999, 2],
  ["Home", 10, 0],
  ["Ctrl+End", 999, 4],
])("%s goes to row %i, column %i", (chord, row, column) =>
  expect(moved(START, press(chord), SIZE)).toEqual(at({ row, column })),
);

test("Shift makes a block, whichever way it goes", () => {
  const selection = moved(START, press("Shift+Ctrl+Home"), SIZE);
  expect(selection && blockOf(selection)).toEqual({ top: 0, left: 0, rows: 11, columns: 3 });
  expect(moved(START, press("a"), SIZE)).toBeNull();
});
