// The list itself. Only the entries in view exist, so its length costs nothing to draw.

import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import { type MouseEvent, type RefObject, useEffect, useEffectEvent, useLayoutEffect } from "react";
import { useShortcuts } from "../../keys/useShortcuts";
import styles from "./EditList.module.css";
import { EditEntry, Heading, optionId, RowEntry } from "./Entries";
import { extendTo, moveTo, only, pick, step, toggle } from "./selection";
import type { Queue } from "./useQueue";

const ENTRY_HEIGHT = 30;

export function EditList({
  queue,
  list,
}: {
  queue: Queue;
  list: RefObject<HTMLDivElement | null>;
}) {
  const { layout, selection, select, byId, view } = queue;
  const { entries, order } = layout;
  const { cursor, picked } = selection;
  const place = cursor === null ? undefined : layout.places.get(cursor);

  const virtual = useVirtualizer({
    count: entries.length,
    getScrollElement: () => list.current,
    estimateSize: () => ENTRY_HEIGHT,
    overscan: 8,
    // Leaves room for the headings above an edit, and a glimpse of what follows it.
    scrollPaddingStart: 3 * ENTRY_HEIGHT,
    scrollPaddingEnd: ENTRY_HEIGHT,
    // A screen reader must find the cursor's entry even when it is scrolled out of view.
    rangeExtractor: (range) => {
      const shown = defaultRangeExtractor(range);
      return !place || shown.includes(place.index) ? shown : [...shown, place.index];
    },
  });

  const reveal = useEffectEvent(() => {
    if (place && !selection.byPointer) virtual.scrollToIndex(place.index);
  });
  // Only the person's own moves scroll the list; a change in the ledger never does.
  useLayoutEffect(() => reveal(), [selection]);
  useEffect(() => {
    if (!document.querySelector("dialog[open]")) list.current?.focus();
    requestAnimationFrame(() => performance.mark("usable-list"));
  }, [list]);
  useEffect(() => {
    if (queue.isWhole) requestAnimationFrame(() => performance.mark("whole-list"));
  }, [queue.isWhole]);

  const move = (by: number) => (event: KeyboardEvent) => {
    const id = step(order, cursor, by);
    if (id === undefined) return;
    select(event.shiftKey ? extendTo(selection, order, id) : moveTo(selection, id));
    list.current?.focus();
  };
  const page = Math.max(1, Math.floor((virtual.scrollRect?.height ?? 0) / ENTRY_HEIGHT / 1.5));
  useShortcuts({
    next: move(1),
    previous: move(-1),
    extendDown: move(1),
    extendUp: move(-1),
    pageDown: move(page),
    pageUp: move(-page),
    first: move(-Infinity),
    last: move(Infinity),
    tick: () => cursor !== null && select(toggle(selection, [cursor])),
    selectRow: () => place && select(pick(selection, place.sameRow)),
    selectAll: () => select(pick(selection, order)),
    deselect: () => select(only(cursor)),
  });

  function clicked(event: MouseEvent, ids: number[], whole: boolean) {
    const last = ids.at(-1) ?? null;
    if (event.target instanceof Element && event.target.closest("[data-tick]")) {
      return toggle(selection, ids);
    }
    if (event.shiftKey && last !== null) return extendTo(selection, order, last);
    if (event.ctrlKey || event.metaKey) {
      const begun = picked.size === 0 && cursor !== null && !ids.includes(cursor);
      return toggle(begun ? toggle(selection, [cursor]) : selection, ids);
    }
    return whole ? pick(selection, ids) : only(last);
  }
  const onClick = (ids: number[], whole: boolean) => (event: MouseEvent) =>
    select({ ...clicked(event, ids, whole), byPointer: true });

  return (
    <div
      ref={list}
      className={styles.list}
      role="listbox"
      tabIndex={0}
      aria-label={view.title}
      aria-multiselectable
      aria-activedescendant={place && cursor !== null ? optionId(cursor) : undefined}
      data-picking={picked.size > 0 || undefined}
    >
      <div className={styles.canvas} style={{ height: virtual.getTotalSize() }}>
        {virtual.getVirtualItems().map(({ index, start, size }) => {
          const entry = entries[index];
          const edit = entry?.kind === "edit" && byId.get(entry.id);
          return (
            <div key={index} className={styles.slot} style={{ top: start, height: size }}>
              {entry && entry.kind !== "row" && entry.kind !== "edit" && <Heading entry={entry} />}
              {entry?.kind === "row" && (
                <RowEntry
                  row={entry}
                  picked={entry.ids.every((id) => picked.has(id))}
                  onClick={onClick(entry.ids, true)}
                />
              )}
              {edit && (
                <EditEntry
                  edit={edit}
                  view={view}
                  position={[order.indexOf(edit.id) + 1, order.length]}
                  current={edit.id === cursor}
                  picked={picked.has(edit.id)}
                  selected={picked.size > 0 ? picked.has(edit.id) : edit.id === cursor}
                  onClick={onClick([edit.id], false)}
                />
              )}
            </div>
          );
        })}
      </div>
    </div>
  );
}
