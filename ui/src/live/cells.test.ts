import { expect, test } from "vitest";
import { choicesOf, nearest } from "./cells";

const usa = { region: "USA", universe: "TOP3000", delay: 1 };
const europe = { region: "EUR", universe: "TOP1200", delay: 1 };
const cells = [usa, { ...usa, universe: "TOP500" }, { ...europe, delay: 0 }, europe];

test("a new region brings a universe of its own, and keeps the delay", () => {
  expect(nearest(cells, { ...usa, region: "EUR" })).toEqual(europe);
  expect(choicesOf(cells, europe, "universe")).toEqual(["TOP1200"]);
  expect(choicesOf(cells, europe, "region")).toEqual(["USA", "EUR"]);
});
