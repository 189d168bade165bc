// Where each edit stands in the list. A layout only ever grows at its end: an edit that is decided
// or superseded keeps its row, and an arrival goes below the rest, so nothing moves under the
// pointer or the cursor until the person asks for a new layout.

import type { EditView } from "../../backend";

type Part = "arrivals" | "attention" | "others";

export type Row =
  | { kind: Part }
  | { kind: "provider"; name: string }
  | { kind: "fund"; label: string; name: string | null; ids: number[] }
  | { kind: "edit"; id: number };

export type Layout = {
  rows: Row[];
  /** The edits, top to bottom. */
  order: number[];
  /** Each edit's index in `rows`, and the edits under the same fund heading. */
  places: Map<number, { row: number; fund: number[] }>;
  /** How many edits, at the end, came after the layout was made. */
  arrived: number;
  /** How many, at the start, needed attention then. */
  doubtful: number;
};

const EMPTY: Layout = { rows: [], order: [], places: new Map(), arrived: 0, doubtful: 0 };

const isDoubtful = (edit: EditView) => edit.rating === "doubtful";

/**
 * Puts what needs attention first, and heads each provider and fund, in the order that they come in.
 * It goes on from the layout of the list's `top`, if that is drawn already.
 */
export function arrange(edits: EditView[], top = EMPTY): Layout {
  const rest = edits.filter((edit) => !top.places.has(edit.id));
  if (top.order.length > top.doubtful) return append(top, rest);
  const [doubtful, others] = [rest.filter(isDoubtful), rest.filter((edit) => !isDoubtful(edit))];
  const first = append(top, doubtful, top.doubtful === 0 ? "attention" : undefined);
  const apart = first === top ? top : { ...first, doubtful: first.order.length };
  return append(apart, others, apart.doubtful > 0 ? "others" : undefined);
}

export function misplaced({ order, doubtful }: Layout, edits: EditView[]): number {
  const apart = new Set(order.slice(0, doubtful));
  return edits.filter((edit) => apart.has(edit.id) !== isDoubtful(edit)).length;
}

/** Adds the edits that `layout` lacks. Returns `layout` itself if there are none. */
export function extend(layout: Layout, edits: EditView[]): Layout {
  const fresh = edits.filter((edit) => !layout.places.has(edit.id));
  if (fresh.length === 0) return layout;
  if (layout.order.length === 0) return arrange(fresh);
  const longer = append(layout, fresh, layout.arrived ? undefined : "arrivals");
  return { ...longer, arrived: layout.arrived + fresh.length };
}

// Arrivals always get a fund heading of their own, so that "approve the fund" never takes in an
// edit that came while the person was reading.
function append(layout: Layout, edits: EditView[], part?: Part): Layout {
  if (edits.length === 0) return layout;
  const next: Layout = {
    ...layout,
    rows: part ? [...layout.rows, { kind: part }] : [...layout.rows],
    order: [...layout.order],
    places: new Map(layout.places),
  };
  const heading = next.rows.findLast(({ kind }) => kind !== "fund" && kind !== "edit");
  let provider = heading?.kind === "provider" ? heading.name : undefined;
  let previous: EditView | undefined;
  let fund: number[] = [];

  for (const edit of edits) {
    const newProvider = edit.group !== provider;
    if (newProvider) next.rows.push({ kind: "provider", name: edit.group });
    if (newProvider || edit.key !== previous?.key || edit.table !== previous.table) {
      fund = [];
      next.rows.push({ kind: "fund", label: edit.label, name: edit.title, ids: fund });
    }
    fund.push(edit.id);
    next.places.set(edit.id, { row: next.rows.length, fund });
    next.rows.push({ kind: "edit", id: edit.id });
    next.order.push(edit.id);
    provider = edit.group;
    previous = edit;
  }
  return next;
}
