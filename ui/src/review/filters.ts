// Narrowing a list: by words, and by one value of each facet.

import type { EditView } from "../backend";
import { textOf } from "./diff/change";
import { lookOf } from "./evidence/looks";
import { STATES, type View } from "./views";

const FINDINGS: Record<string, string> = {
  rejected_before: "Rejected before",
  differs_from_correction: "Differs from a person’s value",
  breaks_foreign_key: "Not in the table it refers to",
  held_by_another_fund: "Held by another fund",
  isin_disagrees_with_cusip: "ISIN and CUSIP disagree",
  closed_before_inception: "Closed before inception",
  date_in_future: "Date in the future",
  new_vocabulary: "New to its vocabulary",
  overwrites_value: "Overwrites a value",
  clears_value: "Clears a value",
  replaces_notes: "Replaces the notes",
  no_source: "No source",
  unknown_isin_prefix: "Unknown ISIN prefix",
  hidden_characters: "Hidden characters",
  changed_since_export: "Changed since its export",
};

/** Each facet gives the values that an edit has of it. */
export const FACETS = {
  Provider: (edit) => [edit.group],
  Column: (edit) => [edit.column],
  Finding: ({ findings }) =>
    findings.length > 0 ? findings.map(({ code }) => FINDINGS[code] ?? code) : ["None"],
  Evidence: ({ evidence }) => [evidence ? lookOf(evidence).word : "Not looked for"],
  Client: (edit) => [edit.client],
  State: (edit) => [STATES[edit.state].word],
} satisfies Record<string, (edit: EditView) => string[]>;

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
      view.states.includes(edit.state) &&
      chosen.every(([facet, value]) => FACETS[facet](edit).includes(value)) &&
      (words.length === 0 || hasWords(edit)),
  );
}

/** The values of a facet among these edits, each with how many have it. */
export function tally(edits: EditView[], facet: Facet): [value: string, edits: number][] {
  const counts = new Map<string, number>();
  for (const value of edits.flatMap(FACETS[facet])) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort(([a], [b]) => a.localeCompare(b));
}
