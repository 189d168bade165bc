import { expect, test } from "vitest";
import type { CandidateView } from "../../backend";
import { after, sorted } from "./order";

test("a missing metric is not 0, and goes last in both directions", () => {
  const all = [null, -1, 10, 2].map((sharpe) => ({ metrics: { sharpe } }) as CandidateView);
  const best = after({ by: "No.", down: false }, "Sharpe");
  const sharpes = (order: typeof best) => sorted(all, order).map((one) => one.metrics?.sharpe);
  expect(sharpes(best)).toEqual([10, 2, -1, null]);
  expect(sharpes(after(best, "Sharpe"))).toEqual([-1, 2, 10, null]);
});
