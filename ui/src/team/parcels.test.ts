import { expect, test } from "vitest";
import type { HandOver } from "../backend";
import { type Claim, claimOf, headingOf, parcelsOf } from "./parcels";

const aHandOver = (differences: Partial<HandOver> = {}): HandOver => ({
  id: "1",
  table: "FundsDataSets",
  key: 23,
  label: "VWCE",
  title: null,
  group: "Vanguard",
  is_new_row: false,
  holder: "Ana",
  is_offered: true,
  is_own: false,
  is_for_me: false,
  may_land: false,
  sent_by: "Ana",
  sent_at: "2026-03-04T12:00:00Z",
  to: null,
  note: null,
  documents: 0,
  edits: [],
  ...differences,
});

test.each<[Partial<HandOver>, Claim, string]>([
  [{ is_for_me: true }, "take", "From Ana, to anyone"],
  [{ is_for_me: true, to: "Ben" }, "take", "From Ana, to you"],
  [{ to: "Cleo" }, "take_over", "From Ana, to Cleo"],
  [{ is_own: true, to: "Cleo" }, "recall", "To Cleo"],
  [{ is_own: true, is_offered: false }, "take", "Taken by you, but not opened here yet"],
  [{ is_offered: false, holder: "Cleo" }, "take_over", "With Cleo, sent by Ana"],
])("%o", (differences, claim, heading) => {
  const handOver = aHandOver(differences);
  expect([claimOf(handOver), headingOf(handOver)]).toEqual([claim, heading]);
});

test("rows that were sent together part when one of them is taken", () => {
  const taken = aHandOver({ id: "2", is_offered: false, holder: "Cleo" });
  const parcels = parcelsOf([aHandOver(), taken, aHandOver({ id: "3" })]);
  expect(parcels.map(({ rows }) => rows.map(({ id }) => id))).toEqual([["1", "3"], ["2"]]);
});
