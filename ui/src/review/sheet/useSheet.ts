import { useState } from "react";
import type { EditView } from "../../backend";
import { isConfirmed } from "../list/useQueue";

export type Sheet = ReturnType<typeof useSheet>;

/** The rows are fixed as the sheet opens, so a value that is confirmed later is not approved unseen. */
export function useSheet(ids: number[], byId: ReadonlyMap<number, EditView>) {
  const [at, setAt] = useState(0);
  const [leftOut, setLeftOut] = useState<ReadonlySet<number>>(new Set());
  const edits = ids.flatMap((id) => byId.get(id) ?? []);

  /** Approving an edit approves its partner, so the two are left out together. */
  function toggle({ id, partner }: EditView) {
    const both = partner === null ? [id] : [id, partner];
    const others = [...leftOut].filter((other) => !both.includes(other));
    setLeftOut(new Set(leftOut.has(id) ? others : [...others, ...both]));
  }

  return {
    edits,
    at,
    moveTo: (row: number) => setAt(Math.max(0, Math.min(edits.length - 1, row))),
    leftOut,
    toggle,
    included: edits.filter((edit) => isConfirmed(edit) && !leftOut.has(edit.id)),
  };
}
