// Where each edit stands in the list. A layout only ever grows at its end: an edit that is decided
// or superseded keeps its row, and an arrival goes below the rest, so nothing moves under the
// pointer or the cursor until the person asks for a new layout.

import type { EditView } from "../../backend";

export type Row =
  | { kind: "arrivals" | "attention" | "others" }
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
const names = new Intl.Collator("en", { numeric: true });
const byName = (a: string, b: string) => (a === b ? 0 : names.compare(a, b));

const isDoubtful = (edit: EditView) => edit.standing === "doubtful";

/** Puts what needs attention first, and groups each part by provider, then fund. */
export function arrange(edits: EditView[]): Layout {
  const [doubtful, others] = [edits.filter(isDoubtful), edits.filter((edit) => !isDoubtful(edit))];
  if (doubtful.length === 0) return append(EMPTY, edits);
  const first = append(
    { ...EMPTY, rows: [{ kind: "attention" }], doubtful: doubtful.length },
    doubtful,
  );
  return others.length === 0
    ? first
    : append({ ...first, rows: [...first.rows, { kind: "others" }] }, others);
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
  const rows: Row[] = layout.arrived ? layout.rows : [...layout.rows, { kind: "arrivals" }];
  return append({ ...layout, rows, arrived: layout.arrived + fresh.length }, fresh);
}

// Arrivals always get a fund heading of their own, so that "approve the fund" never takes in an
// edit that came while the person was reading.
function append(layout: Layout, edits: EditView[]): Layout {
  const next = {
    ...layout,
    rows: [...layout.rows],
    order: [...layout.order],
    places: new Map(layout.places),
  };
  const heading = next.rows.findLast(({ kind }) => kind !== "fund" && kind !== "edit");
  let provider = heading?.kind === "provider" ? heading.name : undefined;
  let previous: EditView | undefined;
  let fund: number[] = [];

  for (const edit of edits.toSorted(inListOrder)) {
    const newProvider = edit.provider !== provider;
    if (newProvider) next.rows.push({ kind: "provider", name: edit.provider });
    if (newProvider || edit.key !== previous?.key || edit.table !== previous.table) {
      fund = [];
      next.rows.push({ kind: "fund", label: edit.fund, name: edit.fund_name, ids: fund });
    }
    fund.push(edit.id);
    next.places.set(edit.id, { row: next.rows.length, fund });
    next.rows.push({ kind: "edit", id: edit.id });
    next.order.push(edit.id);
    provider = edit.provider;
    previous = edit;
  }
  return next;
}

const inListOrder = (a: EditView, b: EditView) =>
  byName(a.provider, b.provider) || byName(a.fund, b.fund) || a.key - b.key || a.id - b.id;
