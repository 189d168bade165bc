// Narrowing a list: by words, and by one value of each facet.

import type { EditFacet, EditFilter, EditView, FindingCode } from "../backend";
import { textOf } from "./diff/change";
import { lookOf } from "./evidence/looks";
import { isIn, type View } from "./views";

const FINDINGS: Record<FindingCode, string> = {
  rejected_before: "Rejected before",
  open_with_colleague: "A colleague is editing it too",
  differs_from_correction: "Differs from a person’s value",
  breaks_foreign_key: "Not in the table it refers to",
  refers_to_new_row: "Refers to a new row",
  held_by_another_fund: "Held by another row",
  isin_disagrees_with_cusip: "ISIN and CUSIP disagree",
  closed_before_inception: "Closed before inception",
  date_in_future: "Date in the future",
  new_vocabulary: "New to this column",
  overwrites_value: "Overwrites a value",
  clears_value: "Clears a value",
  replaces_approved: "Replaces an approved value",
  replaces_notes: "Replaces the notes",
  no_source: "No source",
  unknown_isin_prefix: "Unknown ISIN prefix",
  hidden_characters: "Hidden characters",
  changed_since_export: "Changed since its export",
};

/** Each facet gives the values that an edit has of it. */
export const FACETS = {
  group: (edit) => [edit.group],
  column: (edit) => [edit.column],
  finding: ({ findings }) =>
    findings.length > 0 ? findings.map(({ code }) => FINDINGS[code]) : ["None"],
  evidence: ({ evidence }) => [evidence ? lookOf(evidence).word : "Not looked for"],
  client: (edit) => [edit.client],
  state: (edit) => [edit.state],
} satisfies Record<string, (edit: EditView) => string[]>;

/** Findings and evidence are worked out for open edits, so the ledger cannot search by them. */
export const LEDGER_FACETS = ["group", "column", "client", "state"] satisfies EditFacet[];

export type Facet = keyof typeof FACETS;

export type Filter = { text: string; chosen: Partial<Record<Facet, string>> };

export const NO_FILTER: Filter = { text: "", chosen: {} };

export const choices = ({ chosen }: Filter) =>
  Object.entries(chosen).filter(([, value]) => value !== undefined) as [Facet, string][];

export const isActive = (filter: Filter) => filter.text !== "" || choices(filter).length > 0;

export function matching(edits: EditView[], view: View, filter: Filter): EditView[] {
  const words = filter.text.toLowerCase().split(/\s+/).filter(Boolean);
  const chosen = choices(filter);
  const hasWords = ({ group, label, title, column, client, before, after }: EditView) => {
    const parts = [group, label, title, column, client, textOf(before), textOf(after)];
    const text = parts.join("\n").toLowerCase();
    return words.every((word) => text.includes(word));
  };
  return edits.filter(
    (edit) =>
      isIn(view, edit) &&
      chosen.every(([facet, value]) => FACETS[facet](edit).includes(value)) &&
      (words.length === 0 || hasWords(edit)),
  );
}

/** The same filter, for the ledger to apply. */
export function forLedger(
  { text, chosen: { group, column, client, state } }: Filter,
  view: View,
): EditFilter {
  const states = view.states.filter((one) => state === undefined || one === state);
  return { states, text, group, column, client };
}

/** The values of a facet among these edits, each with how many have it. */
export function tally(edits: EditView[], facet: Facet): [value: string, edits: number][] {
  const counts = new Map<string, number>();
  for (const value of edits.flatMap(FACETS[facet])) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts];
}
