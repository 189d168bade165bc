import { useState } from "react";
import type { Addressed, EditView } from "../backend";
import { useViewer } from "../documents/viewer/Viewer";
import { useShortcuts } from "../keys/useShortcuts";
import { useReviewer } from "../reviewer/Reviewer";
import { rowOf } from "../ui/rows";
import {
  type Choice,
  canOverride,
  eligible,
  heldBack,
  unhindered,
  withWholeNewRows,
} from "./choices";
import { type Terms, useDecisions } from "./Decisions";
import { placesOf } from "./evidence/places";
import { nextOpen, only, pick, targets } from "./list/selection";
import type { Queue } from "./list/useQueue";
import { isIn } from "./views";

export type Triage = ReturnType<typeof useTriage>;

/** Turns a key or a button into a decision, and moves the cursor on. The keys rest while `paused`. */
export function useTriage(
  { layout, selection, select, byId, editsOf, view }: Queue,
  paused: boolean,
) {
  const decisions = useDecisions();
  const reviewer = useReviewer();
  const showPage = useViewer();
  const [rejecting, setRejecting] = useState<EditView[] | null>(null);
  const [correcting, setCorrecting] = useState<EditView | null>(null);
  const [overriding, setOverriding] = useState<{ choice: Choice; edits: EditView[] } | null>(null);
  const [offering, setOffering] = useState<EditView[] | null>(null);

  const selected = editsOf(targets(selection, layout.order));
  const widened = (edits: EditView[]) =>
    edits.some(({ new_row }) => new_row !== null)
      ? withWholeNewRows(edits, [...byId.values()])
      : edits;
  const sameRow = widened(
    editsOf((selected[0] && layout.places.get(selected[0].id)?.sameRow) ?? []),
  );

  function isOpen(id: number) {
    const edit = byId.get(id);
    if (!edit || decisions.isSending(id) || !isIn(view, edit) || edit.holder) return false;
    return edit.state === "proposed" || edit.state === "conflict";
  }

  function show(edits: EditView[]) {
    const ids = edits.map(({ id }) => id).filter((id) => layout.places.has(id));
    if (ids.length > 0) select(ids.length > 1 ? pick(only(null), ids) : only(ids[0] ?? null));
  }

  async function moveOn(edits: EditView[], act: () => Promise<boolean>) {
    const advances = edits.some(({ id }) => isOpen(id));
    const sent = act();
    const last = edits.at(-1);
    if (advances && last) select(only(nextOpen(layout.order, last.id, isOpen)));
    if (!(await sent)) show(edits);
  }

  const send = (choice: Choice, edits: EditView[], terms?: Terms) =>
    moveOn(edits, () => decisions.decide(choice, edits, terms));

  const atRest = (among: EditView[]) => widened(among).filter(({ id }) => !decisions.isSending(id));

  function choose(choice: Choice, among: EditView[]) {
    const open = eligible(choice, atRest(among));
    const edits = unhindered(choice, open);
    const remarks = edits.length < open.length ? heldBack(open) : [];
    if (canOverride(choice, open)) reviewer.withName(() => setOverriding({ choice, edits: open }));
    else if (edits.length > 0)
      reviewer.withName(() =>
        choice === "reject" ? setRejecting(edits) : void send(choice, edits, { remarks }),
      );
    else if (remarks.length > 0) decisions.tell({ tone: "warn", title: remarks.join("\n") });
  }

  function finishOverriding(reason: string | null) {
    if (overriding && reason !== null)
      void send(overriding.choice, overriding.edits, { consent: { override_reason: reason } });
    setOverriding(null);
  }

  function offer() {
    const edits = atRest(selected).filter(({ can }) => can.send);
    if (edits.length > 0) reviewer.withName(() => setOffering(edits));
  }

  function finishOffering(addressed: Addressed | null) {
    if (offering && addressed) void moveOn(offering, () => decisions.offer(offering, addressed));
    setOffering(null);
  }

  /** Answers the question that rejecting asks: a reason, which may be empty, or null to go back. */
  function finishRejecting(reason: string | null) {
    if (rejecting && reason !== null)
      void send("reject", rejecting, { reason: reason.trim() || null });
    setRejecting(null);
  }

  const [one] = selected.length === 1 ? selected : [];
  const correct = one?.can.correct ? () => reviewer.withName(() => setCorrecting(one)) : undefined;

  /** The cursor goes to the new edit, which is still to be approved. */
  function finishCorrecting([made]: EditView[] = []) {
    if (made) select(only(made.id));
    setCorrecting(null);
  }

  async function take(edit: EditView, value: string) {
    if (decisions.isSending(edit.id)) return;
    const made = await decisions.correct(edit, value);
    // There is no new edit if the cell holds the document's value already.
    const isNext = (id: number) => id !== edit.id && isOpen(id);
    if (made) select(only(made[0]?.id ?? nextOpen(layout.order, edit.id, isNext)));
  }
  const offered = one?.can.correct && one.evidence?.otherwise;
  const takeDocument = offered
    ? () => reviewer.withName(() => void take(one, offered.value))
    : undefined;

  function viewPage() {
    const [seen] = one ? placesOf(one) : [];
    if (one && seen) showPage({ row: rowOf(one), file: seen.file, clipping: seen.clipping });
  }

  const undoLast = () => void decisions.undoLast().then(show);

  // With several edits picked, the pane shows them and not the row, so the row cannot be decided.
  const wholeRow = selected.length === 1 ? sameRow : [];
  const keys = {
    approve: () => choose("approve", selected),
    reject: () => choose("reject", selected),
    approveRow: () => choose("approve", wholeRow),
    rejectRow: () => choose("reject", wholeRow),
    keepOurs: () => choose("keepOurs", selected),
    takeTheirs: () => choose("takeTheirs", selected),
    send: offer,
    undo: undoLast,
    correct,
    takeDocument,
    viewPage,
  };
  useShortcuts(paused ? {} : keys);

  return {
    /** With several edits picked, each new row among them is there whole. */
    selected: selected.length > 1 ? widened(selected) : selected,
    sameRow,
    choose,
    undoLast,
    rejecting,
    finishRejecting,
    overriding,
    finishOverriding,
    offer,
    offering,
    finishOffering,
    correct,
    takeDocument,
    correcting,
    finishCorrecting,
  };
}
