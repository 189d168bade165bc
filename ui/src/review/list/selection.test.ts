import { expect, test } from "vitest";
import { extendTo, moveTo, nextOpen, only, step, targets, toggle } from "./selection";

const order = [7, 3, 9, 1];

test("a range grows and shrinks around its anchor, and a plain move drops it", () => {
  const down = extendTo(only(3), order, 1);
  expect(targets(down, order)).toEqual([3, 9, 1]);
  expect(targets(extendTo(down, order, 7), order)).toEqual([7, 3]);
  expect(targets(moveTo(down, 9), order)).toEqual([9]);
});

test("ticks outlast moves, until the last is unticked", () => {
  const ticked = toggle(moveTo(toggle(only(1), [1]), 7), [7]);
  expect(targets(moveTo(ticked, 3), order)).toEqual([7, 1]);
  expect(targets(moveTo(toggle(ticked, [7, 1]), 3), order)).toEqual([3]);
});

test.each([
  [3, 1, 9],
  [1, 1, 1],
  [7, -10, 7],
  [3, Infinity, 1],
  [null, 1, 7],
])("from %s, a step of %d reaches %d", (cursor, by, expected) => {
  expect(step(order, cursor, by)).toBe(expected);
});

test("after a decision the cursor goes on down, then back to what was skipped", () => {
  expect(nextOpen(order, 3, (id) => id === 7 || id === 1)).toBe(1);
  expect(nextOpen(order, 1, (id) => id === 3)).toBe(3);
  expect(nextOpen(order, 1, () => false)).toBeNull();
});
