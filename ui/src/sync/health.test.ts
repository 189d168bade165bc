import { expect, test } from "vitest";
import type { Status } from "../backend";
import { type Attempt, healthOf, progressText } from "./health";

const at = "2026-03-04T12:00:00Z";
const problem = { code: "key_refused", message: "Refused", hint: "Check the key", refusal: false };
const replica = { path: "Global.db", bytes: 4096, synced_at: at, origin: "a", last_failure: null };
const missing = { ...replica, bytes: null, synced_at: null };
const last_error = { at, origin: "a", problem };

const synced: Status = {
  origin: "a",
  replica,
  age_seconds: 1,
  stale: false,
  syncing: false,
  last_error: null,
  edits: {
    proposed: 0,
    approved: 0,
    landed: 0,
    conflict: 0,
    rejected: 0,
    superseded: 0,
    discarded: 0,
  },
  pending_edits: 0,
  reviewer: null,
  waiting_since: null,
  publishing: false,
  lost_values: 0,
  python_edits: false,
  notices: [],
  sample: false,
  warnings: [],
};

test.each<[string, Partial<Status>, Partial<Attempt>]>([
  ["fresh", {}, {}],
  ["stale", { stale: true }, {}],
  ["neverSynced", { replica: missing, stale: true }, {}],
  ["noOrigin", { origin: null, replica: missing }, {}],
  ["failed", { last_error, stale: true }, {}],
  ["failed", { last_error, replica: missing }, {}],
  ["failed", {}, { problem }],
  ["syncingElsewhere", { syncing: true, last_error }, {}],
  ["syncing", { syncing: true }, { running: true }],
])("%s: %j %j", (kind, status, attempt) => {
  const idle = { running: false, progress: null, problem: null };
  expect(healthOf({ ...synced, ...status }, { ...idle, ...attempt }).kind).toBe(kind);
});

test("progress gives a total only when one is known", () => {
  const stage = "receiving";
  expect(progressText({ stage, done: 1200, total: null })).toBe("Receiving changed pages: 1,200");
  expect(progressText({ stage, done: 3, total: 9 })).toBe("Receiving changed pages: 3 of 9");
});
