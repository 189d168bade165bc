// Where each edit stands in the list. A layout only ever grows at its end: an edit that is decided
// or superseded keeps its place, and an arrival goes below the rest, so nothing moves under the
// pointer or the cursor until the person asks for a new layout.

import type { EditView } from "../../backend";
import { rowId } from "../../ui/rows";

type Part = "arrivals" | "attention" | "others";

export type Entry =
  | { kind: Part }
  | { kind: "group"; name: string }
  | { kind: "row"; label: string; title: string | null; isNew: boolean; ids: number[] }
  | { kind: "edit"; id: number };

export type Layout = {
  entries: Entry[];
  /** The edits, top to bottom. */
  order: number[];
  /** Each edit's index in `entries`, and the edits under the same row's heading. */
  places: Map<number, { index: number; sameRow: number[] }>;
  /** How many edits, at the end, came after the layout was made. */
  arrived: number;
  /** Those that were laid out as needing attention. */
  doubtful: ReadonlySet<number>;
};

const EMPTY: Layout = {
  entries: [],
  order: [],
  places: new Map(),
  arrived: 0,
  doubtful: new Set(),
};

const isDoubtful = (edit: EditView) => edit.rating === "doubtful";

/**
 * Puts what needs attention first, and heads each group and row, in the order that they come in.
 * It goes on below the list's `top`, if that is drawn already.
 */
export function arrange(edits: EditView[], top = EMPTY): Layout {
  const rest = edits.filter((edit) => !top.places.has(edit.id));
  if (rest.length === 0) return top;
  const [doubtful, others] = [rest.filter(isDoubtful), rest.filter((edit) => !isDoubtful(edit))];
  const first = append(top, doubtful, lastPart(top) === "attention" ? undefined : "attention");
  const whole = append(first, others, lastPart(first) === "attention" ? "others" : undefined);
  return {
    ...whole,
    arrived: 0,
    doubtful: new Set([...top.doubtful, ...doubtful.map(({ id }) => id)]),
  };
}

export const misplaced = ({ doubtful }: Layout, edits: EditView[]) =>
  edits.filter((edit) => doubtful.has(edit.id) !== isDoubtful(edit)).length;

/** Adds the edits that `layout` lacks. Returns `layout` itself if there are none. */
export function extend(layout: Layout, edits: EditView[]): Layout {
  const fresh = edits.filter((edit) => !layout.places.has(edit.id));
  if (fresh.length === 0) return layout;
  if (layout.order.length === 0) return arrange(fresh);
  const longer = append(layout, fresh, layout.arrived ? undefined : "arrivals");
  return { ...longer, arrived: layout.arrived + fresh.length };
}

const lastPart = ({ entries }: Layout) =>
  entries.findLast(({ kind }) => kind !== "group" && kind !== "row" && kind !== "edit")?.kind;

// Arrivals always get a row's heading of their own, so that approving the row never takes in an
// edit that came while the person was reading.
function append(layout: Layout, edits: EditView[], part?: Part): Layout {
  if (edits.length === 0) return layout;
  const next: Layout = {
    ...layout,
    entries: part ? [...layout.entries, { kind: part }] : [...layout.entries],
    order: [...layout.order],
    places: new Map(layout.places),
  };
  const heading = next.entries.findLast(({ kind }) => kind !== "row" && kind !== "edit");
  let group = heading?.kind === "group" ? heading.name : undefined;
  let row: string | undefined;
  let sameRow: number[] = [];

  for (const edit of edits) {
    const { id, label, title } = edit;
    const itsRow = rowId(edit);
    if (edit.group !== group) next.entries.push({ kind: "group", name: edit.group });
    if (edit.group !== group || itsRow !== row) {
      sameRow = [];
      next.entries.push({ kind: "row", label, title, isNew: edit.new_row !== null, ids: sameRow });
    }
    sameRow.push(id);
    next.places.set(id, { index: next.entries.length, sameRow });
    next.entries.push({ kind: "edit", id });
    next.order.push(id);
    [group, row] = [edit.group, itsRow];
  }
  return next;
}
