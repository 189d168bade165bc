import { expect, test } from "vitest";
import { added } from "./added";

test("it names what was left out and what repeats, in plain words", () => {
  const repeats = Array.from({ length: 9 }, (_, i) => ({
    place: `row ${i + 5}`,
    expression: "a",
    repeats: "row 2",
  }));
  const { tone, detail } = added({
    added: 2,
    invalid: 1,
    duplicates: 9,
    known: 0,
    reused: 0,
    left_out: 1,
    limits: { maximum_distinct_candidates: 1 },
    candidate_ids: ["x", "y"],
    skipped: [{ place: "row 4", expression: "rank(b)", repeats: null }, ...repeats],
  });
  expect(tone).toBe("warn");
  expect(detail).toContain(
    "1 of them is invalid. The limit on candidates left out row 4 `rank(b)`.",
  );
  expect(detail).toContain("row 12 repeats row 2 and 1 more.");
});
