import { useMemo, useState } from "react";
import type { EditView } from "../../backend";
import { type Filter, isActive, matching } from "../filters";
import type { View } from "../views";
import { arrange, extend, type Layout, misplaced } from "./layout";
import { only } from "./selection";
import type { Listed } from "./useListed";

export type Queue = ReturnType<typeof useQueue>;

export const isConfirmed = (edit: EditView) =>
  edit.rating === "confirmed" && edit.state === "proposed" && !edit.holder && !edit.obstacle;

/** One view's list: its layout and what is selected in it. */
export function useQueue(
  { edits, byId, isWhole, older, asked }: Listed,
  view: View,
  filter: Filter,
  onFilter: (filter: Filter) => void,
) {
  const listed = useMemo(() => matching(edits, view, filter), [edits, view, filter]);
  const [held, hold] = useState(() => ({ layout: arrange(listed), ...asked }));
  const [selection, select] = useState(() => only(held.layout.order[0] ?? null));

  // Edits vanish when they drop off the end of a page, or the settings name another ledger.
  const startsAfresh =
    asked.search !== held.search || !held.layout.order.every((id) => byId.has(id));
  const layout = useMemo(() => {
    if (startsAfresh) return arrange(listed);
    return asked.limit === held.limit ? extend(held.layout, listed) : arrange(listed, held.layout);
  }, [startsAfresh, asked.limit, held, listed]);
  if (startsAfresh) startWith(layout);
  else if (layout !== held.layout || asked.limit !== held.limit) hold({ layout, ...asked });

  function startWith(next: Layout) {
    const { cursor } = selection;
    hold({ layout: next, ...asked });
    select(only(cursor !== null && next.places.has(cursor) ? cursor : (next.order[0] ?? null)));
  }
  function setFilter(next: Filter) {
    onFilter(next);
    startWith(arrange(matching(edits, view, next)));
  }

  return {
    view,
    edits,
    isWhole,
    older,
    layout,
    byId,
    /** The edits that belong in this view now. The layout also keeps those that have left it. */
    listed,
    total: listed.length + older,
    /** How many of those have come to need attention, or ceased to, since they were laid out. */
    misplaced: misplaced(layout, listed),
    /** The IDs of the listed proposals that documents confirm: none until all of them are known. */
    confirmed: isWhole ? listed.filter(isConfirmed).map(({ id }) => id) : [],
    filter,
    filtered: isActive(filter),
    selection,
    select,
    setFilter,
    tidy: () => setFilter(filter),
    editsOf: (ids: number[]) => ids.flatMap((id) => byId.get(id) ?? []),
  };
}
