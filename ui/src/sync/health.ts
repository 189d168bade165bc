// How the replica stands, as one of a few cases that each read differently.

import type { Problem, Progress, Status, Synced } from "../backend";
import { count, number } from "../ui/format";

export type Health =
  | { kind: "syncing"; progress: Progress | null }
  | { kind: "syncingElsewhere" }
  | { kind: "noOrigin" }
  | { kind: "failed"; problem: Problem; at: string | null }
  | { kind: "neverSynced" }
  | { kind: "stale" | "fresh"; at: string };

/** What this window knows and the status on disk does not. */
export type Attempt = { running: boolean; progress: Progress | null; problem: Problem | null };

export function healthOf(status: Status, attempt: Attempt): Health {
  if (attempt.running) return { kind: "syncing", progress: attempt.progress };
  if (status.syncing) return { kind: "syncingElsewhere" };
  if (status.origin === null) return { kind: "noOrigin" };

  const failure = status.last_error;
  const problem = attempt.problem ?? failure?.problem;
  if (problem) return { kind: "failed", problem, at: failure?.at ?? null };

  const at = status.replica.synced_at;
  if (at === null || status.replica.bytes === null) return { kind: "neverSynced" };
  return { kind: status.stale ? "stale" : "fresh", at };
}

const STAGES: Record<Progress["stage"], string> = {
  waiting: "Waiting for another sync to finish",
  connecting: "Connecting to the origin",
  comparing: "Comparing pages",
  receiving: "Receiving changed pages",
  saving: "Saving the replica",
};

export function progressText(progress: Progress | null): string {
  if (!progress) return "Starting";
  const { stage, done, total } = progress;
  if (total) return `${STAGES[stage]}: ${number(done)} of ${number(total)}`;
  return done > 0 ? `${STAGES[stage]}: ${number(done)}` : STAGES[stage];
}

type Outcome = Pick<Synced, "pages_updated" | "landed" | "conflicts">;

export function outcomeText({ pages_updated, landed, conflicts }: Outcome): string {
  return [
    pages_updated === 0 && "Nothing had changed",
    pages_updated && `${count(pages_updated, "page")} updated`,
    landed > 0 && `${count(landed, "edit")} landed`,
    conflicts > 0 && count(conflicts, "new conflict"),
  ]
    .filter(Boolean)
    .join(", ");
}
