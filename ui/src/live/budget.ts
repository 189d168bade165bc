import type { BudgetChoice, ListCheck } from "../backend";
import { count, number } from "../ui/format";

export const budgetInWords = ({ name, simulations, hours }: BudgetChoice) =>
  `${name}: ${count(simulations, "simulation")}, ${count(hours, "hour")}`;

export function spending(
  { simulations, left_out, known }: ListCheck,
  { simulations: most }: BudgetChoice,
  repairs: boolean,
  reuses: boolean,
): string {
  const saved = reuses ? known : 0;
  const listed = simulations - saved;
  if (left_out > 0)
    return `It will spend ${count(most - saved, "simulation")}. The limit leaves out the other ${number(left_out)}.`;
  if (simulations === 0) return `It will spend at most ${count(most, "simulation")}.`;
  return `Your list will spend ${count(listed, "simulation")}. With ${repairs ? "repairs" : "retries"} and later ideas, the run spends at most ${number(most)}.`;
}
