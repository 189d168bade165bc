import { expect, test } from "vitest";
import { fit, zoomIn, zoomOut } from "./zoom";

test("a fitted page is never wider than its room, nor huge", () => {
  expect([fit(800, 595), fit(790, 595), fit(3000, 595), fit(10, 595)]).toEqual([100, 95, 150, 5]);
});

test("zoom goes from any size to the next step, and stops at the ends", () => {
  expect([zoomIn(95), zoomIn(100), zoomIn(400)]).toEqual([100, 125, 400]);
  expect([zoomOut(105), zoomOut(100), zoomOut(15)]).toEqual([100, 75, 15]);
});
