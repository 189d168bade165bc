import { expect, test } from "vitest";
import type { Problem, ReplicaHealth } from "../backend";
import { type Attempt, healthOf, progressText } from "./health";

const at = "2026-03-04T12:00:00Z";
const problem: Problem = {
  code: "key_refused",
  message: "Refused",
  hint: "Check the key",
  refusal: false,
};

test.each<[string, ReplicaHealth, Partial<Attempt>]>([
  ["fresh", { kind: "fresh", at }, {}],
  ["origin_changed", { kind: "origin_changed", problem }, {}],
  ["failed", { kind: "fresh", at }, { problem }],
  ["syncing_elsewhere", { kind: "syncing" }, { problem }],
  ["syncing", { kind: "syncing" }, { running: true }],
])("%s: %j %j", (kind, health, attempt) => {
  const idle = { running: false, progress: null, problem: null };
  expect(healthOf(health, { ...idle, ...attempt }).kind).toBe(kind);
});

test("progress gives a total only when one is known", () => {
  const stage = "receiving";
  expect(progressText({ stage, done: 1200, total: null })).toBe("Receiving changes: 1,200");
  expect(progressText({ stage, done: 3, total: 9 })).toBe("Receiving changes: 3 of 9");
});
