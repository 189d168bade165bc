// Where the manual explains each screen. A test checks that every page and heading here exists.

import type { SetupStep } from "../backend";
import type { ViewId } from "../review/views";
import type { Pane } from "../settings/SettingsScreen";
import type { Route } from "../shell/routes";

/** A page's path under `docs/`, and perhaps a heading's anchor, as a link would give them. */
export type Address = `${string}.md` | `${string}.md#${string}`;

export const CONTENTS: Address = "README.md";
export const TOUR: Address = "guides/first-ten-minutes.md";

const SCREENS: Record<Exclude<Route["screen"], "review" | "settings" | "setup">, Address> = {
  "hand-overs": "guides/team.md#hand-edits-over",
  publish: "guides/reviewing.md#4-publish",
  history: "guides/reviewing.md#looking-back",
  providers: "guides/reviewing.md#1-start-the-review",
  tables: "guides/browsing.md#look-through-a-table",
  row: "guides/reviewing.md#changing-a-value-yourself",
  health: "guides/browsing.md#find-bad-data",
  status: "reference/sync.md",
  prices: "guides/prices.md",
  workbench: "guides/backtests.md",
  "find-signals": "guides/search.md",
  runs: "guides/research.md",
  run: "guides/research.md#read-the-results",
  "new-local": "guides/research.md#make-a-local-run",
  "new-replay": "reference/runs.md#fixtures",
  "new-live": "guides/live.md#make-a-live-run",
  library: "guides/memory.md",
  "short-list": "guides/live.md#review-the-short-list",
  cards: "guides/research.md#method-cards",
  connections: "guides/live.md#sign-in",
};

const VERDICT: Address = "guides/search.md#read-the-verdict";

const VIEWS: Record<ViewId, Address> = {
  proposed: "guides/reviewing.md#2-check-the-values",
  conflict: "guides/reviewing.md#3-settle-conflicts",
  approved: "guides/reviewing.md#4-publish",
  landed: "guides/reviewing.md#looking-back",
  rejected: "guides/reviewing.md#looking-back",
  all: "guides/reviewing.md#looking-back",
};

/** Settings has a pane for most steps of the setup. */
const SETTINGS: Record<Pane | SetupStep, Address> = {
  start: "guides/installing.md#setup",
  done: "guides/installing.md#setup",
  general: "guides/installing.md#setup",
  database: "guides/installing.md#setup",
  login: "guides/installing.md#log-in-to-the-databases-computer",
  sync: "guides/installing.md#setup",
  tables: "guides/own-tables.md#choose-what-can-be-edited",
  team: "guides/team.md#set-it-up",
  assistants: "guides/installing.md#assistants",
  checkup: "guides/installing.md#if-something-stops-working",
};

export const ALL_TOPICS: Address[] = [
  CONTENTS,
  TOUR,
  VERDICT,
  ...[SCREENS, VIEWS, SETTINGS].flatMap((table) => Object.values(table)),
];

export function topicOf(route: Route, step: SetupStep): Address {
  switch (route.screen) {
    case "review":
      return VIEWS[route.view];
    case "settings":
      return SETTINGS[route.pane ?? "general"];
    case "setup":
      return SETTINGS[step];
    case "run":
      return route.under === "find-signals" ? VERDICT : SCREENS.run;
    default:
      return SCREENS[route.screen];
  }
}
