// The sheet's rows. Only those in view, and the next few, exist and have their pictures drawn.

import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import { useCallback, useEffect, useRef } from "react";
import type { EditView } from "../../backend";
import { useShortcuts } from "../../keys/useShortcuts";
import { rowId } from "../../ui/rows";
import { useWidth } from "../../ui/useWidth";
import styles from "./Sheet.module.css";
import { optionId, rowHeight, SheetRow } from "./SheetRow";
import type { Sheet } from "./useSheet";

const NARROW_BELOW = 900;

type Props = {
  sheet: Sheet;
  onShown: (ids: number[]) => void;
  onShowPage: (edit: EditView) => void;
};

export function SheetList({ sheet, onShown, onShowPage }: Props) {
  const { edits, at, moveTo, leftOut } = sheet;
  const list = useRef<HTMLDivElement>(null);
  const width = useWidth(list);
  const isNarrow = width > 0 && width < NARROW_BELOW;
  const virtual = useVirtualizer({
    count: edits.length,
    getScrollElement: () => list.current,
    estimateSize: (row) => rowHeight(edits[row], isNarrow),
    // A new key has the rows measured again.
    getItemKey: useCallback((row: number) => `${row} ${isNarrow}`, [isNarrow]),
    overscan: 16,
    // A screen reader must find the cursor's row even when it is scrolled out of view.
    rangeExtractor: (range) =>
      [...new Set([...defaultRangeExtractor(range), at])].sort((a, b) => a - b),
  });
  const rows = virtual.getVirtualItems();
  const [top, height] = [virtual.scrollOffset ?? 0, virtual.scrollRect?.height ?? 0];
  const inSight = rows.filter(({ start, size }) => {
    const middle = start + size / 2;
    return middle >= top && middle <= top + height;
  });

  useEffect(() => list.current?.focus(), []);
  useEffect(() => onShown(inSight.flatMap(({ index }) => edits[index]?.id ?? [])));

  function go(row: number, align: "auto" | "start" | "end" = "auto") {
    moveTo(row);
    virtual.scrollToIndex(row, { align });
    list.current?.focus();
  }
  /** From the element, since the range is a frame behind a quick key. */
  function rowAt(edge: "top" | "bottom") {
    const { scrollTop = 0, clientHeight = 0 } = list.current ?? {};
    return (
      virtual.getVirtualItemForOffset(scrollTop + (edge === "top" ? 0 : clientHeight))?.index ?? 0
    );
  }
  // A page on begins with the row that the edge had cut, so paging passes over none.
  useShortcuts({
    next: () => go(at + 1),
    previous: () => go(at - 1),
    pageDown: () => go(rowAt("bottom"), "start"),
    pageUp: () => go(rowAt("top"), "end"),
    first: () => go(0),
    last: () => go(edits.length - 1),
  });

  const current = edits[at];
  return (
    <div
      ref={list}
      className={styles.list}
      role="listbox"
      tabIndex={0}
      aria-label="Values to approve"
      aria-multiselectable
      data-narrow={isNarrow || undefined}
      aria-activedescendant={current && optionId(current)}
    >
      <div className={styles.canvas} style={{ height: virtual.getTotalSize() }}>
        {rows.map(({ index, start, size }) => {
          const [above, edit] = [edits[index - 1], edits[index]];
          return (
            edit && (
              <div key={edit.id} className={styles.slot} style={{ top: start, height: size }}>
                <SheetRow
                  edit={edit}
                  position={[index + 1, edits.length]}
                  opensRow={!above || rowId(above) !== rowId(edit)}
                  current={index === at}
                  leftOut={leftOut.has(edit.id)}
                  onPoint={() => moveTo(index)}
                  onToggle={() => sheet.toggle(edit)}
                  onShowPage={() => onShowPage(edit)}
                />
              </div>
            )
          );
        })}
      </div>
    </div>
  );
}
