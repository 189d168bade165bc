import type { CandidateView } from "../../backend";
import { CANDIDATES } from "../looks";

export const COLUMNS = {
  "No.": (one) => one.number,
  Expression: (one) => one.expression,
  Sharpe: (one) => one.metrics?.sharpe,
  Fitness: (one) => one.metrics?.fitness,
  Turnover: (one) => one.metrics?.turnover,
  State: (one) => CANDIDATES[one.state].word,
  Why: (one) => one.fate,
} satisfies Record<string, (one: CandidateView) => string | number | null | undefined>;

export type Order = { by: keyof typeof COLUMNS; down: boolean };

/** A missing metric goes last either way. */
export function sorted(candidates: CandidateView[], { by, down }: Order): CandidateView[] {
  return [...candidates].sort((a, b) => {
    const [left, right] = [COLUMNS[by](a), COLUMNS[by](b)];
    if (left == null || right == null) return Number(left == null) - Number(right == null);
    return (Number(left > right) - Number(left < right)) * (down ? -1 : 1);
  });
}

/** The first click on a metric puts the best first. */
export const after = (order: Order, by: Order["by"]): Order => ({
  by,
  down: by === order.by ? !order.down : by === "Sharpe" || by === "Fitness",
});
