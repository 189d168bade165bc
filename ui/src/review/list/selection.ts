// The cursor and the selection. Both hold ids, never positions, so no other edit can slide under a key.

export type Selection = {
  cursor: number | null;
  /** Where a range starts. */
  anchor: number | null;
  picked: ReadonlySet<number>;
  /** Edits ticked one by one stay picked as the cursor moves on; a range does not. */
  ticked: boolean;
  /** Made by a click, so the list must not scroll away from under the pointer. */
  byPointer?: boolean;
};

export const only = (id: number | null): Selection => ({
  cursor: id,
  anchor: id,
  picked: new Set(),
  ticked: false,
});

export const moveTo = (selection: Selection, id: number): Selection =>
  selection.ticked ? { ...only(id), picked: selection.picked, ticked: true } : only(id);

export function extendTo(selection: Selection, order: number[], id: number): Selection {
  const anchor = selection.anchor ?? id;
  const ends = [order.indexOf(anchor), order.indexOf(id)];
  const range = order.slice(Math.min(...ends), Math.max(...ends) + 1);
  const picked = new Set(selection.ticked ? [...selection.picked, ...range] : range);
  return { cursor: id, anchor, picked, ticked: selection.ticked };
}

/** Ticks these edits, or unticks them if all are picked already. */
export function toggle(selection: Selection, ids: number[]): Selection {
  const picked = new Set(selection.picked);
  const untick = ids.every((id) => picked.has(id));
  for (const id of ids) {
    if (untick) picked.delete(id);
    else picked.add(id);
  }
  return { ...only(ids[0] ?? null), picked, ticked: picked.size > 0 };
}

export function pick(selection: Selection, ids: number[]): Selection {
  const stays = selection.cursor !== null && ids.includes(selection.cursor);
  return { ...only(stays ? selection.cursor : (ids[0] ?? null)), picked: new Set(ids) };
}

/** What a decision would act on, top to bottom. */
export function targets({ cursor, picked }: Selection, order: number[]): number[] {
  if (picked.size > 0) return order.filter((id) => picked.has(id));
  return cursor === null ? [] : [cursor];
}

/** The edit `by` rows from the cursor, stopping at either end. */
export function step(order: number[], cursor: number | null, by: number): number | undefined {
  const from = cursor === null ? -1 : order.indexOf(cursor);
  return order[Math.max(0, Math.min(order.length - 1, from + by))];
}

/** The next edit that still waits, looking below `after` and then from the top. */
export function nextOpen(order: number[], after: number, isOpen: (id: number) => boolean) {
  const start = order.indexOf(after) + 1;
  return order.slice(start).find(isOpen) ?? order.find(isOpen) ?? null;
}
