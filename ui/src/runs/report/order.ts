import type { CandidateColumn, CandidateQuery } from "../../backend";

export const COLUMNS: Record<CandidateColumn, string> = {
  number: "No.",
  expression: "Expression",
  sharpe: "Sharpe",
  fitness: "Fitness",
  turnover: "Turnover",
  state: "State",
  reason: "Why",
};

export type Order = Pick<CandidateQuery, "by" | "descending">;

/** The first click on a metric puts the best first. */
export const after = (order: Order, by: CandidateColumn): Order => ({
  by,
  descending: by === order.by ? !order.descending : by === "sharpe" || by === "fitness",
});
