import { expect, test } from "vitest";
import { nextVersion } from "./versions";

test("the next version counts up the last number", () => {
  expect(["9", "v1.9", "2026-01b", "first"].map(nextVersion)).toEqual([
    "10",
    "v1.10",
    "2026-02b",
    "first.2",
  ]);
});
