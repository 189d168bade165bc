// What a person can choose for an edit, and the words for it.

import type { EditView, Verdict } from "../backend";
import { columnLabel } from "../ui/columns";
import { count } from "../ui/format";
import { rowId } from "../ui/rows";

export type Choice = "approve" | "reject" | "keepOurs" | "takeTheirs" | "undo";

type Rule = { done: string; applies: (edit: EditView) => boolean };

// To the ledger, keeping ours is an approval. Here it has its own key and button, so that an edit
// that turns into a conflict mid-review is never approved over a colleague's value by habit.
const RULES: Record<Choice, Rule> = {
  approve: { done: "Approved", applies: (e) => e.can.approve && e.state !== "conflict" },
  reject: { done: "Rejected", applies: (e) => e.can.reject && e.state !== "conflict" },
  keepOurs: { done: "Kept ours for", applies: (e) => e.can.approve && e.state === "conflict" },
  takeTheirs: { done: "Took theirs for", applies: (e) => e.can.reject && e.state === "conflict" },
  undo: { done: "Undid the decision on", applies: (e) => e.can.undo },
};

export const eligible = (choice: Choice, edits: EditView[]) => edits.filter(RULES[choice].applies);

const approves = (choice: Choice) => choice === "approve" || choice === "keepOurs";

/** Those that the choice is open for, less the ones whose approval the team holds back. */
export const unhindered = (choice: Choice, edits: EditView[]) =>
  eligible(choice, edits).filter(({ obstacle }) => !approves(choice) || obstacle === null);

/** A rejection is overridden for one decision at a time, so that the reason is about that value. */
export function canOverride(choice: Choice, edits: EditView[]): boolean {
  const open = eligible(choice, edits);
  const [first] = open;
  if (!first || !approves(choice)) return false;
  const isOne = isOneNewRow(open) || open.every(({ id }) => [first.id, first.partner].includes(id));
  return isOne && open.every(({ obstacle }) => obstacle === "rejected");
}

/** Why these edits were not approved. */
export function heldBack(edits: EditView[]): string[] {
  const own = edits.filter(({ obstacle }) => obstacle === "second_approver").length;
  const rejected = edits.filter(({ obstacle }) => obstacle === "rejected").length;
  const lines = [
    own > 0 &&
      `A second person must approve ${count(own, "edit")}. Press Send for approval to ask a colleague.`,
    rejected > 0 &&
      `This left out ${count(rejected, "edit")} whose value was rejected before. To approve such an edit anyway, select it by itself.`,
  ];
  return lines.filter((line) => line !== false);
}

export function verdictOf(choice: Choice, reason: string | null): Verdict {
  if (choice === "undo") return { kind: "undo" };
  return approves(choice) ? { kind: "approve" } : { kind: "reject", reason };
}

/** "ISIN of VWCE", "3 edits of VWCE", "the new fund VWCE" or "12 edits". */
export function nameOf(edits: EditView[]): string {
  const [first] = edits;
  if (first && edits.length > 1 && isOneNewRow(edits))
    return `the new ${first.noun} ${first.label}`;
  const what =
    first && edits.length === 1 ? columnLabel(first.column) : count(edits.length, "edit");
  const isOneRow = first && edits.every((edit) => rowId(edit) === rowId(first));
  return isOneRow ? `${what} of ${first.label}` : what;
}

export function summary(choice: Choice, edits: EditView[]): string {
  const reversed = choice === "undo" && edits.every((edit) => edit.has_left);
  return `${reversed ? "Proposed reversing" : RULES[choice].done} ${nameOf(edits)}`;
}

export const isOneNewRow = (edits: EditView[]) =>
  edits.every(({ new_row }) => new_row !== null && new_row === edits[0]?.new_row);

/** These edits, and the other cells of each new row among them, since such a row is decided whole. */
export function withWholeNewRows(edits: EditView[], all: EditView[]): EditView[] {
  const newRows = new Set(edits.flatMap(({ new_row }) => new_row ?? []));
  if (newRows.size === 0) return edits;
  const isCell = ({ new_row, state }: EditView) =>
    new_row !== null && newRows.has(new_row) && state !== "superseded";
  return [...edits.filter((edit) => !isCell(edit)), ...all.filter(isCell)];
}

/** Those of a past decision's edits that nothing has touched since, as they are now. */
export function undoable(decided: EditView[], now: ReadonlyMap<number, EditView>): EditView[] {
  return decided.flatMap(({ id, revision, state }) => {
    const edit = now.get(id);
    const untouched = edit?.revision === revision && edit.state === state;
    return untouched && edit.can.undo && !edit.has_left ? edit : [];
  });
}
