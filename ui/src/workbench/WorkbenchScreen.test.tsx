import { screen, waitFor, within } from "@testing-library/react";
import { afterEach, expect, test } from "vitest";
import type { BacktestSet, ExpressionFinding } from "../backend";
import { announceChange, answer, called } from "../backend/fake";
import { button, heading, openApp, sidebarEntry } from "../testing/app";
// Loaded now, so that no test ends while it is on its way.
import "./editor/Editor";
import { kept } from "./useBench";

const PRICES: BacktestSet = {
  name: "us-daily",
  version: "abc123",
  synthetic: false,
  symbols: 200,
  first_day: "2020-01-02",
  last_day: "2024-12-31",
  fields: ["close", "returns", "volume"],
  groups: [],
  trials: 0,
  luck_sharpe: null,
  openings: 0,
};

const MISSPELT: ExpressionFinding = {
  severity: "error",
  class: "INVALID_FIELD",
  message: "there is no field `clsoe`",
  line: 1,
  column: 6,
  length: 5,
  suggestion: "close",
};

afterEach(() => kept.clear());

async function openWorkbench(sets: BacktestSet[]) {
  const user = await openApp({
    backtestSets: () => sets,
    operators: () => [],
    trialPage: () => ({ trials: [], total: 0 }),
    checkExpression: (_, expression) => (expression.includes("clsoe") ? [MISSPELT] : []),
  });
  await user.click(sidebarEntry("Workbench"));
  return user;
}

const findings = async () => within(await screen.findByRole("list", { name: "Findings" }));

test("a finding names its place, and its suggestion mends just that place", async () => {
  kept.set("text", "rank(clsoe) + 1");
  const user = await openWorkbench([PRICES]);
  const finding = await (await findings()).findByRole("listitem");
  expect(finding.textContent).toContain("Column 6: there is no field clsoe.");

  await user.click(await button("Use close"));
  await waitFor(() => expect(called.checkExpression.mock.lastCall?.[1]).toBe("rank(close) + 1"));
  await waitFor(() => expect(finding.isConnected).toBe(false));
});

test("a fault that only running can find is listed too", async () => {
  kept.set("text", "rank(close)");
  const user = await openWorkbench([PRICES]);
  const fault = { ...MISSPELT, message: "the period has no days", suggestion: null };
  answer({ backtest: () => ({ kind: "refused", findings: [fault] }) });
  await user.click(await button("Backtest"));
  expect((await (await findings()).findByRole("listitem")).textContent).toContain("has no days");
});

test("with no prices it offers some, and opens on those that another process imports", async () => {
  const sets: BacktestSet[] = [];
  await openWorkbench(sets);
  await heading("No prices yet");
  await button("Use the synthetic sample");
  sets.push(PRICES);
  await announceChange("prices");
  const list = await screen.findByRole<HTMLSelectElement>("combobox", { name: "Price set" });
  expect(list.value).toBe("us-daily");
});
