// Sends decisions to the ledger, in the order they were made, and remembers them for Undo.

import { createContext, type ReactNode, use, useRef, useState } from "react";
import { backend, type EditView, type Problem, problemOf } from "../backend";
import { editsQuery, queryClient, refresh, showDecided } from "../backend/queries";
import { useAnnounce } from "../ui/announce";
import { type Choice, summary, undoable, verdictOf } from "./choices";

type Past = { summary: string; edits: EditView[] };
type Feedback = { problem: Problem } | { warnings: string[] };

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

  async function send(choice: Choice, edits: EditView[], reason: string | null) {
    const seen = edits.map(({ id, revision }) => ({ id, revision }));
    try {
      const decided = await backend.decide(verdictOf(choice, reason), seen);
      await showDecided(decided.edits);
      const said = summary(choice, edits);
      if (choice !== "undo") {
        const asked = new Set(edits.map(({ id }) => id));
        const past = { summary: said, edits: decided.edits.filter(({ id }) => asked.has(id)) };
        live.history = [...live.history, past];
        setHistory(live.history);
      }
      setFeedback(decided.warnings.length > 0 ? { warnings: decided.warnings } : null);
      announce([said, ...decided.warnings].join(". "));
      return true;
    } catch (error) {
      setFeedback({ problem: problemOf(error) });
      void refresh();
      return false;
    }
  }

  /** Decides on these revisions, which are the ones on screen. Resolves to whether it worked. */
  async function decide(choice: Choice, edits: EditView[], reason: string | null = null) {
    const ids = edits.flatMap(({ id, partner }) => (partner === null ? id : [id, partner]));
    for (const id of ids) live.sending.add(id);
    const worked = await inTurn(() => send(choice, edits, reason));
    for (const id of ids) live.sending.delete(id);
    return worked;
  }

  /** Resolves to the edits in its place, or null if it failed. Until then no key decides it. */
  async function correct({ id, revision, column }: EditView, value: string) {
    live.sending.add(id);
    const made = await inTurn(async () => {
      try {
        const made = await backend.correct({ id, revision }, value);
        await showDecided(made);
        setFeedback(null);
        announce(`Corrected ${column} to ${value}`);
        return made;
      } catch (error) {
        setFeedback({ problem: problemOf(error) });
        void refresh();
        return null;
      }
    });
    live.sending.delete(id);
    return made;
  }

  /** Takes back the latest decision that still stands. Resolves to its edits. */
  const undoLast = () =>
    inTurn(async () => {
      const edits = queryClient.getQueryData(editsQuery.queryKey)?.edits ?? [];
      const last = lastStanding(live.history, new Map(edits.map((edit) => [edit.id, edit])));
      return last && (await send("undo", last.edits, null)) ? last.edits : [];
    });

  return {
    decide,
    correct,
    undoLast,
    last: (now: ReadonlyMap<number, EditView>) => lastStanding(history, now),
    isSending: (id: number) => live.sending.has(id),
    feedback,
    dismiss: () => setFeedback(null),
  };
}

function lastStanding(history: Past[], now: ReadonlyMap<number, EditView>): Past | undefined {
  const past = history.findLast(({ edits }) => undoable(edits, now).length > 0);
  return past && { ...past, edits: undoable(past.edits, now) };
}
