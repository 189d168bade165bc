// Hand-overs as they are listed: those that were sent together, and are in one place, stay together.

import type { HandOver } from "../backend";

/** What this person can do with one. */
export type Claim = "take" | "recall" | "take_over";

export type Parcel = { first: HandOver; rows: HandOver[] };

export function claimOf({ is_for_me, is_own, is_offered }: HandOver): Claim {
  if (is_own) return is_offered ? "recall" : "take";
  return is_for_me ? "take" : "take_over";
}

export function parcelsOf(handOvers: HandOver[]): Parcel[] {
  const parcels = new Map<string, Parcel>();
  for (const one of handOvers) {
    const key = JSON.stringify([one.sent_by, one.sent_at, one.to, one.holder, one.is_offered]);
    const parcel = parcels.get(key) ?? { first: one, rows: [] };
    parcel.rows.push(one);
    parcels.set(key, parcel);
  }
  return [...parcels.values()];
}

export const countEdits = (rows: HandOver[]) =>
  rows.reduce((sum, { edits }) => sum + edits.length, 0);

export function headingOf({
  is_own,
  is_for_me,
  is_offered,
  holder,
  sent_by,
  to,
}: HandOver): string {
  if (is_own) return is_offered ? `To ${to ?? "anyone"}` : "Taken by you, but not opened here yet";
  if (is_for_me) return `From ${holder}, to ${to === null ? "anyone" : "you"}`;
  if (is_offered) return `From ${holder}, to ${to}`;
  return sent_by === null ? `With ${holder}` : `With ${holder}, sent by ${sent_by}`;
}
