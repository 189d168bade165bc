import type { EditCounts, EditView, Problem, Status } from "../backend";

const SYNCED_AT = "2026-03-04T12:00:00Z";

/** A synced home of someone who works alone, unless `differences` says otherwise. */
export const aStatus = (differences: Partial<Status> = {}): Status => ({
  origin: "db-host:/srv/Global.db",
  replica: {
    path: "/data/Global.db",
    bytes: 4096,
    synced_at: SYNCED_AT,
    origin: "db-host:/srv/Global.db",
    last_failure: null,
  },
  health: { kind: "fresh", at: SYNCED_AT },
  age_seconds: 60,
  stale: false,
  syncing: false,
  last_error: null,
  edits: countsOf([]),
  pending_edits: 0,
  lost_values: 0,
  waiting_since: null,
  publishing: false,
  auto_approval: false,
  python_edits: false,
  notices: [],
  reviewer: "Test reviewer",
  team: null,
  sample: false,
  has_funds: true,
  warnings: [],
  ...differences,
});

export const EMPTY_HOME: Partial<Status> = {
  origin: null,
  replica: {
    path: "/data/Global.db",
    bytes: null,
    synced_at: null,
    origin: null,
    last_failure: null,
  },
  health: { kind: "no_origin" },
  age_seconds: null,
};

export function countsOf(edits: EditView[]): EditCounts {
  const open = { proposed: 0, approved: 0, conflict: 0, offered: 0 };
  const counts = { ...open, landed: 0, rejected: 0, superseded: 0, discarded: 0 };
  for (const { state } of edits) counts[state] += 1;
  return counts;
}

export const aProblem = (message: string, differences: Partial<Problem> = {}): Problem => ({
  code: "busy",
  message,
  hint: "Try again in a moment",
  refusal: false,
  ...differences,
});
