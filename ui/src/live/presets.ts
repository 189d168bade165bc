import type { Budget, Thresholds } from "../backend";
import { count, number } from "../ui/format";

export const THRESHOLDS: [Thresholds, string][] = [
  ["platform", "Sharpe 1.25 and fitness 1, as the platform asks"],
  ["consultant", "Sharpe 1.58 and fitness 1, for consultants"],
  ["wide", "Sharpe 0.5 and fitness 0.3, to explore"],
];

export const BUDGETS = {
  Trial: { candidates: 20, hours: 1, model_requests: 5 },
  Evening: { candidates: 200, hours: 6, model_requests: 30 },
  Night: { candidates: 1000, hours: 14, model_requests: 100 },
  Weekend: { candidates: 5000, hours: 60, model_requests: 300 },
} satisfies Record<string, Budget>;

export type BudgetName = keyof typeof BUDGETS;

export const budgetInWords = (name: BudgetName) =>
  `${name}: ${count(BUDGETS[name].candidates, "simulation")}, ${count(BUDGETS[name].hours, "hour")}`;

export function spending(listed: number, { candidates: most }: Budget, repairs: boolean): string {
  if (listed > most)
    return `It will spend ${count(most, "simulation")}. The limit leaves out the other ${number(listed - most)}.`;
  if (listed === 0) return `It will spend at most ${count(most, "simulation")}.`;
  return `Your list will spend ${count(listed, "simulation")}. With ${repairs ? "repairs" : "retries"} and later ideas, the run spends at most ${number(most)}.`;
}
