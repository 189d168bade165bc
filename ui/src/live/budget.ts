import type { BudgetChoice, ListCheck } from "../backend";
import { count, number } from "../ui/format";

export const budgetInWords = ({ name, simulations, hours }: BudgetChoice) =>
  `${name}: ${count(simulations, "simulation")}, ${count(hours, "hour")}`;

export function spending(
  { simulations: listed, left_out }: ListCheck,
  { simulations: most }: BudgetChoice,
  repairs: boolean,
): string {
  if (left_out > 0)
    return `It will spend ${count(most, "simulation")}. The limit leaves out the other ${number(left_out)}.`;
  if (listed === 0) return `It will spend at most ${count(most, "simulation")}.`;
  return `Your list will spend ${count(listed, "simulation")}. With ${repairs ? "repairs" : "retries"} and later ideas, the run spends at most ${number(most)}.`;
}
