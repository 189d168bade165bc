import { useMemo, useState } from "react";
import type { EditView, Listing } from "../../backend";
import { type Filter, isActive, matching } from "../filters";
import type { View } from "../views";
import { arrange, extend, misplaced } from "./layout";
import { only } from "./selection";

export type Queue = ReturnType<typeof useQueue>;

export const isConfirmed = (edit: EditView) =>
  edit.rating === "confirmed" && edit.state === "proposed";

/** One view's list: its filter, its layout and what is selected in it. */
export function useQueue({ edits, is_whole }: Listing, view: View, provider?: string) {
  const [filter, setFilter] = useState<Filter>({ text: "", chosen: { Provider: provider } });
  const byId = useMemo(() => new Map(edits.map((edit) => [edit.id, edit])), [edits]);
  const listed = useMemo(() => matching(edits, view, filter), [edits, view, filter]);

  const [held, hold] = useState(() => arrange(listed));
  const [wasWhole, setWasWhole] = useState(is_whole);
  const layout = useMemo(() => {
    // Edits only vanish when the settings come to name another ledger.
    if (!held.order.every((id) => byId.has(id))) return arrange(listed);
    return wasWhole ? extend(held, listed) : arrange(listed, held);
  }, [held, wasWhole, listed, byId]);
  if (layout !== held) hold(layout);
  if (is_whole !== wasWhole) setWasWhole(is_whole);

  const [selection, select] = useState(() => only(layout.order[0] ?? null));

  function rearrange(nextFilter: Filter) {
    const next = arrange(matching(edits, view, nextFilter));
    const { cursor } = selection;
    setFilter(nextFilter);
    hold(next);
    select(only(cursor !== null && next.places.has(cursor) ? cursor : (next.order[0] ?? null)));
  }

  return {
    view,
    edits,
    isWhole: is_whole,
    layout,
    byId,
    /** The edits that belong in this view now. The layout also keeps those that have left it. */
    listed,
    /** How many of those have come to need attention, or ceased to, since they were laid out. */
    misplaced: misplaced(layout, listed),
    /** The IDs of the listed proposals that documents confirm: none until all of them are known. */
    confirmed: is_whole ? listed.filter(isConfirmed).map(({ id }) => id) : [],
    filter,
    filtered: isActive(filter),
    selection,
    select,
    setFilter: rearrange,
    tidy: () => rearrange(filter),
    editsOf: (ids: number[]) => ids.flatMap((id) => byId.get(id) ?? []),
  };
}
