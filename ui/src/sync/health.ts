// How the replica stands. Rust decides that; the window adds only what its own sync is doing.

import type { Problem, Progress, ReplicaHealth, Status, Synced } from "../backend";
import { count, number } from "../ui/format";

export type Health =
  | Exclude<ReplicaHealth, { kind: "syncing" | "failed" }>
  | { kind: "syncing"; progress: Progress | null }
  | { kind: "syncing_elsewhere" }
  | { kind: "failed"; problem: Problem; at: string | null; offline: boolean };

/** What this window knows and the status on disk does not. */
export type Attempt = { running: boolean; progress: Progress | null; problem: Problem | null };

export function healthOf(health: ReplicaHealth, { running, progress, problem }: Attempt): Health {
  if (running) return { kind: "syncing", progress };
  if (health.kind === "syncing") return { kind: "syncing_elsewhere" };
  const isOnRecord = health.kind === "failed" && health.problem.code === problem?.code;
  return problem && !isOnRecord ? { kind: "failed", problem, at: null, offline: false } : health;
}

/** Changes when what the window's last sync said is old news. */
export const epochOf = ({ origin, replica, last_error, python_edits }: Status) =>
  JSON.stringify([origin, replica.synced_at, last_error?.at, python_edits]);

const STAGES: Record<Progress["stage"], string> = {
  waiting: "Waiting for another sync to finish",
  connecting: "Connecting to the team’s database",
  comparing: "Looking for changes",
  receiving: "Receiving changes",
  saving: "Saving this computer’s copy",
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
    pages_updated && "Your copy was updated",
    landed > 0 && `${count(landed, "edit")} landed`,
    conflicts > 0 && count(conflicts, "new conflict"),
  ]
    .filter(Boolean)
    .join(", ");
}
