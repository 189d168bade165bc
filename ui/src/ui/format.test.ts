import { expect, test } from "vitest";
import { ago, size, timeLeft } from "./format";

test.each([
  [1, "1 byte"],
  [999, "999 bytes"],
  [81_920, "81.9 kB"],
  [5_000_000, "5 MB"],
  [1_288_490_189, "1.3 GB"],
])("%d bytes read as %s", (bytes, expected) => expect(size(bytes)).toBe(expected));

test.each([
  ["2026-03-04T12:05:00Z", "just now"], // The clocks of two processes can disagree.
  ["2026-03-04T11:59:01Z", "just now"],
  ["2026-03-04T11:46:00Z", "14 min ago"],
  ["2026-03-04T10:30:00.123456789Z", "1 hour ago"],
  ["2026-03-01T11:00:00Z", "3 days ago"],
])("at noon, %s was %s", (at, expected) => {
  expect(ago(at, Date.parse("2026-03-04T12:00:00Z"))).toBe(expected);
});

test("time left is in hours and minutes, and never negative", () => {
  const now = Date.parse("2026-01-01T00:00:00Z");
  expect(timeLeft("2026-01-01T03:52:30Z", now)).toBe("3 h 52 min");
  expect(timeLeft("2025-12-31T23:00:00Z", now)).toBe("0 min");
});
