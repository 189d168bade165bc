import { expect, test } from "vitest";
import { after } from "./order";

test("the first click on a metric puts the best first, and the second turns it round", () => {
  const best = after({ by: "number", descending: false }, "sharpe");
  expect(best).toEqual({ by: "sharpe", descending: true });
  expect(after(best, "sharpe")).toEqual({ by: "sharpe", descending: false });
  expect(after(best, "turnover")).toEqual({ by: "turnover", descending: false });
});
