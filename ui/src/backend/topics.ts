// Which queries go stale after which change. A query's key starts with its topic.

import type { HomeChange } from "../bindings";

/** Beside the home's own, these are the things that only this window changes or is told of. */
export type Change =
  HomeChange | "assistants" | "picked_files" | "setup" | "switches" | "tour" | "update";

/** These lay the edits over the replica's rows, with what the documents make of them. */
const ROWS = ["edits", "row", "providers", "health"] as const;
/** These do the same without the documents. */
const SEARCHES = ["found-rows", "grid-tables", "grid-rows"] as const;
/** These read the ledger alone. */
const PAST = ["history", "newest-edits", "tour"] as const;
const RESEARCH = [
  "runs",
  "report",
  "hold-out",
  "timeline",
  "short-list",
  "library",
  "pnl",
  "draft",
  "brief",
  "cards",
  "card-search",
  "backtest-sets",
  "trials",
  "findings",
  "tour",
] as const;

export const staleAfter = {
  // A setting can name another replica, ledger or folder.
  settings: [
    "status",
    "setup",
    "proxy",
    "prices",
    "trial-report",
    "assistants",
    "removed",
    "tables",
    "grid-counts",
    "team",
    ...PAST,
    ...SEARCHES,
    ...ROWS,
    ...RESEARCH,
  ],
  tables: ["status", "setup", "tables", "team", ...PAST, ...SEARCHES, ...ROWS],
  replica: ["status", "setup", "tables", "grid-counts", ...SEARCHES, ...ROWS],
  edits: ["status", ...PAST, ...SEARCHES, ...ROWS],
  documents: ["removed", ...ROWS],
  runs: RESEARCH,
  // Every report counts the openings of its set's hold-out.
  prices: ["prices", "trial-report", ...RESEARCH],
  team: ["status", "team", ...PAST, ...ROWS],
  assistants: ["assistants"],
  picked_files: ["draft"],
  setup: ["setup", "setup-step"],
  switches: ["switches"],
  tour: ["tour"],
  update: ["update"],
} as const satisfies Record<Change, readonly string[]>;

export type LiveTopic = (typeof staleAfter)[Change][number];

/** No change outdates these: they are fixed, or read once per visit. */
type ReadOnceTopic =
  | "account"
  | "catalogue"
  | "cells"
  | "contents"
  | "datasets"
  | "doctor"
  | "field"
  | "invitations"
  | "keychain"
  | "matches"
  | "model"
  | "new-row"
  | "operators"
  | "origin-checks"
  | "page-text"
  | "picture"
  | "places"
  | "repair-brief"
  | "sheet"
  | "thresholds"
  | "table-check"
  | "table-form"
  | "team-place";

declare module "@tanstack/react-query" {
  interface Register {
    queryKey: readonly [LiveTopic | ReadOnceTopic, ...unknown[]];
  }
}
