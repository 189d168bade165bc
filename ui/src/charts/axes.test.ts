import { expect, test } from "vitest";
import { dayTicks, valueAxis } from "./axes";

test.each([
  [[3, 107], 4, [0, 50, 100]],
  [[-1.2e6, 3.1e6], 5, [-1e6, 0, 1e6, 2e6, 3e6]],
  [[-7, -1], 4, [-6, -4, -2, 0]],
  [[0, 0], 4, [0]],
  [[], 4, [0]],
])("the levels among %j are round and include 0", (values, steps, levels) => {
  const axis = valueAxis(values, steps);
  expect(axis.levels).toEqual(levels);
  expect(axis.high).toBeGreaterThan(axis.low);
});

const daysFrom = (first: string, length: number) =>
  Array.from({ length }, (_, i) =>
    new Date(Date.parse(first) + i * 86_400_000).toISOString().slice(0, 10),
  );

test("a short period is marked by its months, and a long one by its years", () => {
  const labels = (length: number) =>
    dayTicks(daysFrom("2019-11-20", length), 5).map(({ label }) => label);
  expect(labels(80)).toEqual(["Dec 2019", "Jan 2020", "Feb 2020"]);
  expect(labels(1500)).toEqual(["2020", "2021", "2022", "2023"]);
  expect(labels(3650)).toEqual(["2020", "2022", "2024", "2026", "2028"]);
  expect(labels(1)).toEqual([]);
});

test("a month is marked at its first trading day", () => {
  expect(dayTicks(["2020-01-31", "2020-02-03"], 5)).toEqual([{ at: 1, label: "Feb 2020" }]);
});
