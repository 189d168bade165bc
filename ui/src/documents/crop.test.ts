import { expect, test } from "vitest";
import type { Rect } from "../backend";
import { crop } from "./crop";

type Sides = [left: number, top: number, right: number, bottom: number];

const rect = ([left, top, right, bottom]: Sides): Rect => ({ left, top, right, bottom });
const area = rect([0, 100, 600, 300]);

test.each<[string, Sides, Sides, number, Sides]>([
  ["in the middle", [250, 195, 290, 205], [310, 195, 350, 205], 0.5, [200, 180, 400, 220]],
  ["from the label on", [250, 195, 290, 205], [310, 195, 350, 205], 0, [244, 180, 444, 220]],
  ["at the area's corner", [520, 288, 550, 298], [560, 288, 598, 298], 0, [400, 260, 600, 300]],
  ["wider than the room", [20, 195, 60, 205], [500, 195, 560, 205], 0.5, [14, 180, 566, 220]],
  ["far from its label", [20, 10, 60, 20], [280, 195, 320, 205], 0.5, [200, 180, 400, 220]],
  ["under a column's head", [280, 120, 320, 130], [280, 250, 320, 260], 0.5, [200, 117, 400, 263]],
])("%s", (_, label, value, lead, expected) => {
  const clipping = { page: 1, area, label: [rect(label)], value: [rect(value)] };
  expect(crop(clipping, { width: 200, height: 40, lead })).toEqual(rect(expected));
});

test("with nothing marked it is the whole area", () => {
  const clipping = { page: 1, area, label: [], value: [] };
  expect(crop(clipping, { width: 200, height: 40, lead: 0 })).toEqual(area);
});
