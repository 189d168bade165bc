// Alphas whose daily PnL is correlated are one bet, which its best alpha leads.

import type { Compared, Shortlisted } from "../backend";
import type { Outcome } from "../delivery/useOutcome";
import { count, number } from "../ui/format";

export const leaderOf = (one: Shortlisted) => one.same_bet_as?.candidate_id ?? one.candidate_id;

/** The best first. */
export const betOf = (one: Shortlisted, listed: Shortlisted[]) =>
  listed.filter((other) => leaderOf(other) === leaderOf(one));

/** The line under an alpha in the list. What matters most comes first, since it may be cut. */
export function caption(one: Shortlisted, listed: Shortlisted[]): string {
  const size = betOf(one, listed).length;
  const parts = [
    one.submitted?.is_same_bet && "Like a submitted one",
    (one.search_verdict === "luck" || one.failed_its_search) && "Likely luck",

    one.same_bet_as ? "Like a better one" : size > 1 && `Best of ${number(size)} alike`,
    one.basis?.synthetic && "Synthetic",
    one.run_name ?? one.dataset,
    !one.basis && one.cell.region,
  ];
  return parts.filter(Boolean).join(" · ");
}

export const compared = ({ compared, unanswered }: Compared): Outcome => ({
  tone: unanswered > 0 ? "warn" : "good",
  title: `Compared ${count(compared, "alpha")} with those that you have submitted`,
  detail: unanswered > 0 ? `BRAIN had no comparison for ${count(unanswered, "alpha")}.` : undefined,
});
