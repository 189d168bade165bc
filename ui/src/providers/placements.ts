// Which file of a preview goes to which fund.

import type { MatchedRow, Placement, PlannedFile } from "../backend";

/** For a file that Rust is unsure of: a fund's place among those offered, `ALL` or `NONE`. */
export type Answers = Partial<Record<number, string>>;

export const NONE = "none";
export const ALL = "all";

/** It leaves out what a fund has already. */
export function placementsOf(files: PlannedFile[], answers: Answers): Placement[] {
  return files.flatMap((planned, file) =>
    fundsOf(planned, answers[file])
      .filter(({ has_it_already }) => !has_it_already)
      .map(({ key }) => ({ file, row: key })),
  );
}

function fundsOf({ destination }: PlannedFile, answer = NONE): MatchedRow[] {
  if (destination.kind === "matched") return destination.rows;
  if (destination.kind !== "unsure") return [];
  return destination.rows.filter((_, place) => answer === ALL || answer === String(place));
}
