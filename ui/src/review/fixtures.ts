import type { EditView } from "../backend";

/** An edit for tests: a proposed ISIN, unless `differences` says otherwise. */
export const anEdit = (id: number, differences: Partial<EditView> = {}): EditView => ({
  id,
  revision: 1,
  table: "FundsDataSets",
  key: 23,
  column: "ISIN",
  before: null,
  after: "IE00BK5BQT80",
  state: "proposed",
  sources: [],
  findings: [],
  kind: "set",
  provider: "Vanguard",
  fund: "VWCE",
  fund_name: null,
  client: "Test client",
  proposed_at: "2026-03-04T12:00:00Z",
  at_origin: null,
  attention: null,
  sent: false,
  partner: null,
  decision: null,
  can: { approve: true, reject: true, undo: false },
  ...differences,
});
