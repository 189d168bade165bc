import { expect, test } from "vitest";
import type { Event } from "../backend";
import { computerOf, storiesOf, wordFor } from "./stories";

const anEvent = (uid: string | null, what: string, differences: Partial<Event> = {}): Event => ({
  at: "2026-03-04T12:00:00Z",
  edit: null,
  uid,
  state: "proposed",
  what,
  by: "Ana",
  person: "Ana",
  via: "app",
  reason: null,
  group: "Vanguard",
  label: "VWCE",
  table: "FundsDataSets",
  key: 23,
  column: "ISIN",
  kind: "set",
  before: null,
  after: "IE00BK5BQT80",
  sources: [],
  document: null,
  ...differences,
});

test("a cell's events are told edit by edit, and each change from outside alone", () => {
  const events = [
    anEvent(null, "Outside"),
    anEvent(null, "Outside"),
    anEvent("a", "Landed", { state: "landed", column: "isin" }),
    anEvent("b", "Sent"),
    anEvent("c", "Proposed", { column: "LEI" }),
    anEvent("a", "Sent"),
    anEvent("a", "Proposed"),
  ];
  const told = storiesOf(events, "ISIN").map((story) =>
    story.steps.map((step) => wordFor(step, story)),
  );
  expect(told).toEqual([
    ["Outside"],
    ["Outside"],
    ["Proposed", "Published", "Landed"],
    ["Sent to the database"],
  ]);
});

test("the computer is named only where someone else than its person acted", () => {
  const by = (by: string) => computerOf(anEvent("a", "Proposed", { by }));
  expect([by("Ana"), by("Claude")]).toEqual(["", "on Ana’s computer"]);
});
