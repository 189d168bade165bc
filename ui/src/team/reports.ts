// How an exchange with the team went, in a person's words.

import type { Offered, Taken, TeamSynced } from "../backend";
import { type Outcome, warned } from "../delivery/useOutcome";
import { count, number } from "../ui/format";

const LISTED = 8;

export function sentReport(offered: Offered, to: string | null): Outcome {
  const { edits, documents, is_delivered, warnings } = offered;
  const what = `${count(edits.length, "edit")} to ${to ?? "the team"}`;
  if (!is_delivered)
    return warned(`Alpha Desk will send ${what} when it next reaches the team record`, warnings);
  return warned(
    `Sent ${what}${documents > 0 ? `, with ${count(documents, "document")}` : ""}`,
    warnings,
  );
}

export function takenReport({ edits, left, warnings }: Taken): Outcome {
  const refusals = left.slice(0, LISTED).map((why) => `Not taken: ${why}`);
  if (left.length > LISTED) refusals.push(`${number(left.length - LISTED)} more were not taken.`);
  const title = edits.length > 0 ? `Took ${count(edits.length, "edit")}` : "Nothing was taken";
  return warned(title, [...refusals, ...warnings]);
}

export const reachedReport = ({ sent, received, warnings }: TeamSynced): Outcome =>
  warned(
    sent + received > 0
      ? "You are up to date with your team"
      : "There is nothing new from your team",
    warnings,
  );
