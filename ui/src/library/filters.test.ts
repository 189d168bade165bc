import { expect, test } from "vitest";
import { limitOf, NO_FILTERS, queryOf } from "./filters";

test.each([
  ["", null],
  [" 1,5 ", 1.5],
  ["−0.5", -0.5],
  ["30 %", 30],
  ["0", 0],
  ["high", Number.NaN],
  ["-", Number.NaN],
])("the limit %j is %s", (text, limit) => expect(limitOf(text)).toBe(limit));

test("turnover is typed as a percentage, and what is no number narrows nothing", () => {
  const filters = { ...NO_FILTERS, turnover: "30", sharpe: "x", fitness: "0" };
  expect(queryOf(filters, { by: "at", descending: true })).toMatchObject({
    most_turnover: 0.3,
    least_sharpe: null,
    least_fitness: 0,
  });
});
