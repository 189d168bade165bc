import { expect, test } from "vitest";
import type { ExpressionFinding } from "../../backend";
import { openCall, rangeOf, reachedParameter, variables } from "./calls";

test.each([
  ["close", undefined],
  ["rank(", { operator: "rank", place: 0 }],
  ["TS_RANK (close, ", { operator: "ts_rank", place: 1 }],
  ["ts_corr(rank(open), ts_mean(close, 5), ", { operator: "ts_corr", place: 2 }],
  ["ts_mean(close, (2 + ", { operator: "ts_mean", place: 1 }],
  ["winsorize(close, std = ", { operator: "winsorize", place: 1, name: "std" }],
  ["if_else(close == ", { operator: "if_else", place: 0 }],
  ['bucket(close, buckets="1, (2", ', { operator: "bucket", place: 2 }],
  ["rank(close # not this, (\n", { operator: "rank", place: 0 }],
  ["a = rank(close; ", undefined],
  ["rank(close)", undefined],
])("the open call of %j", (before, call) => expect(openCall(before)).toEqual(call));

test.each([
  [["x", "d", "constant=0"], "f(a, ", 1],
  [["x", "d", "constant=0"], "f(a, Constant=", 2],
  [["x", "d"], "f(a, b, ", -1],
  [["x", "y", "...", "filter=false"], "f(a, b, c, d, ", 2],
])("of %j, %j has reached number %i", (parameters, before, reached) => {
  const call = openCall(before);
  expect(call && reachedParameter({ name: "f", summary: "", parameters }, call)).toBe(reached);
});

test("a variable is a name that starts a statement, and not a named argument", () => {
  expect(variables("fast = hump(close, hump=0.1);\n slow=open; fast == slow")).toEqual([
    "fast",
    "slow",
  ]);
});

test("a finding is placed after characters that take two units, and never past the end", () => {
  const at = (line: number, column: number, length: number) =>
    ({ line, column, length }) as ExpressionFinding;
  const text = "# 📈\n/* 📉 */ clse";
  const { from, to } = rangeOf(text, at(2, 9, 4));
  expect(text.slice(from, to)).toBe("clse");
  expect(rangeOf("rank(", at(3, 9, 2))).toEqual({ from: 5, to: 5 });
});
