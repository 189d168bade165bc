// Sends decisions to the ledger, in the order they were made, and remembers them for Undo.

import { createContext, type ReactNode, use, useRef, useState } from "react";
import {
  type Addressed,
  backend,
  type Consent,
  type EditView,
  type Problem,
  problemOf,
} from "../backend";
import { editsQuery, queryClient, showDecided } from "../backend/queries";
import type { Outcome } from "../delivery/useOutcome";
import { sentReport } from "../team/reports";
import { useAnnounce } from "../ui/announce";
import { columnLabel } from "../ui/columns";
import { type Choice, nameOf, summary, undoable, verdictOf } from "./choices";

/** For a correction, `edits` are those that were made in place of the edit `corrected`. */
type Past = { summary: string; edits: EditView[]; corrected?: number };
/** `insist` decides again, for a person who has now been warned. */
type Feedback = { problem: Problem; insist?: () => void } | Outcome;
/** `remarks` are said with the decision's own warnings. */
export type Terms = { reason?: string | null; consent?: Consent; remarks?: string[] };

const Context = createContext<ReturnType<typeof useDecisionState> | null>(null);

export function DecisionsProvider({ children }: { children: ReactNode }) {
  return <Context value={useDecisionState()}>{children}</Context>;
}

export function useDecisions() {
  const decisions = use(Context);
  if (!decisions) throw new Error("useDecisions needs a DecisionsProvider");
  return decisions;
}

function useDecisionState() {
  const announce = useAnnounce();
  const [feedback, setFeedback] = useState<Feedback | null>(null);
  const [history, setHistory] = useState<Past[]>([]);
  // Keys can come faster than the ledger answers, so queued steps read these, not a past render.
  const live = useRef({ history, queue: Promise.resolve(), sending: new Set<number>() }).current;

  function inTurn<T>(step: () => Promise<T>): Promise<T> {
    const result = live.queue.then(step);
    live.queue = result.then(() => {});
    return result;
  }

  function remember(past: Past) {
    live.history = [...live.history, past];
    setHistory(live.history);
  }

  function fail(error: unknown) {
    setFeedback({ problem: problemOf(error) });
  }

  async function send(choice: Choice, edits: EditView[], terms: Terms = {}) {
    const { reason = null, consent = {}, remarks = [] } = terms;
    const seen = edits.map(({ id, revision }) => ({ id, revision }));
    try {
      const decided = await backend.decide(verdictOf(choice, reason), seen, consent);
      await showDecided(decided.edits);
      const said = summary(choice, edits);
      if (choice !== "undo") {
        const asked = new Set(edits.map(({ id }) => id));
        remember({ summary: said, edits: decided.edits.filter(({ id }) => asked.has(id)) });
      }
      const warnings = [...decided.warnings, ...remarks];
      setFeedback(warnings.length > 0 ? { tone: "warn", title: warnings.join("\n") } : null);
      announce([said, ...warnings].join(". "));
      return true;
    } catch (error) {
      const problem = problemOf(error);
      const insist = () => void decide(choice, edits, { reason, consent: { even_if_sent: true } });
      setFeedback({ problem, insist: problem.code === "may_still_land" ? insist : undefined });
      return false;
    }
  }

  /** Until `work` ends, no key decides these edits again. */
  async function holding(edits: EditView[], work: () => Promise<boolean>) {
    const ids = edits.flatMap(({ id, partner }) => (partner === null ? id : [id, partner]));
    for (const id of ids) live.sending.add(id);
    const worked = await work();
    for (const id of ids) live.sending.delete(id);
    return worked;
  }

  /** Decides on these revisions, which are the ones on screen. Resolves to whether it worked. */
  const decide = (choice: Choice, edits: EditView[], terms?: Terms): Promise<boolean> =>
    holding(edits, () => inTurn(() => send(choice, edits, terms)));

  function tell(outcome: Outcome) {
    setFeedback(outcome);
    announce(outcome.title);
  }

  /** Sends them for approval. It waits for the network, so later decisions do not wait for it. */
  const offer = (edits: EditView[], addressed: Addressed) =>
    holding(edits, async () => {
      const seen = edits.map(({ id, revision }) => ({ id, revision }));
      setFeedback({ tone: "quiet", title: `Sending ${nameOf(edits)}…` });
      try {
        const offered = await backend.sendEdits(seen, addressed);
        await showDecided(offered.edits);
        tell(sentReport(offered, addressed.to));
        return true;
      } catch (error) {
        fail(error);
        return false;
      }
    });

  /** Puts a person's value in an edit's place, and resolves to the edits that this made. */
  async function replace(edit: EditView, value: string | null) {
    const made = await backend.correct({ id: edit.id, revision: edit.revision }, value);
    await showDecided(made);
    remember({ summary: `Corrected ${nameOf([edit])}`, edits: made, corrected: edit.id });
    return made;
  }

  /** The same for a key: it resolves to null if it failed. Until then no key decides the edit. */
  async function correct(edit: EditView, value: string) {
    live.sending.add(edit.id);
    const made = await inTurn(async () => {
      try {
        const made = await replace(edit, value);
        setFeedback(null);
        announce(`Corrected ${columnLabel(edit.column)} to ${value}`);
        return made;
      } catch (error) {
        fail(error);
        return null;
      }
    });
    live.sending.delete(edit.id);
    return made;
  }

  async function undoCorrection(corrected: number, made: EditView[]) {
    try {
      const seen = made.map(({ id, revision }) => ({ id, revision }));
      const edits = await backend.undoCorrection(corrected, seen);
      await showDecided(edits);
      const restored = edits.filter(({ id }) => id === corrected);
      announce(`Undid the correction of ${nameOf(restored)}`);
      return restored;
    } catch (error) {
      fail(error);
      return [];
    }
  }

  /** Takes back the latest decision that still stands. Resolves to its edits. */
  const undoLast = () =>
    inTurn(async () => {
      const edits = queryClient.getQueryData(editsQuery.queryKey)?.edits ?? [];
      const last = lastUndoable(live.history, new Map(edits.map((edit) => [edit.id, edit])));
      if (last?.corrected !== undefined) return undoCorrection(last.corrected, last.edits);
      return last && (await send("undo", last.edits)) ? last.edits : [];
    });

  return {
    decide,
    offer,
    tell,
    replace,
    correct,
    undoLast,
    last: (now: ReadonlyMap<number, EditView>) => lastUndoable(history, now),
    isSending: (id: number) => live.sending.has(id),
    feedback,
    dismiss: () => setFeedback(null),
    dismissGoodNews: () =>
      setFeedback((now) => (now && "tone" in now && now.tone === "good" ? null : now)),
  };
}

function lastUndoable(history: Past[], now: ReadonlyMap<number, EditView>): Past | undefined {
  const undoableOf = ({ edits, corrected }: Past) => {
    if (corrected === undefined) {
      const left = undoable(edits, now);
      return left.length > 0 ? left : undefined;
    }
    const made = edits.flatMap(({ id }) => now.get(id) ?? []);
    const isOpen = made.every(({ state }) => state === "proposed");
    return isOpen && now.get(corrected)?.state === "superseded" ? made : undefined;
  };
  const past = history.findLast(undoableOf);
  return past && { ...past, edits: undoableOf(past) ?? [] };
}
