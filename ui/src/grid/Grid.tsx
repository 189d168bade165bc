// The cells in sight, and the keys that act on them.

// biome-ignore-all lint/a11y/useSemanticElements: a table cannot stay in sight while its height scrolls.
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid has the focus, and names its cursor.

import { type KeyboardEvent, useEffect, useEffectEvent, useId, useRef, useState } from "react";
import { type GridRow, type GridView, problemOf } from "../backend";
import { type ShortcutId, shortcutFor } from "../keys/shortcuts";
import { isLong } from "../rows/ValueInput";
import { ProblemNotice } from "../ui/Notice";
import { Plain } from "../ui/Plain";
import { CellContent, CellInput, Heading } from "./Cells";
import { at, type Block, blockOf, holds, moved, type Selection, within } from "./cursor";
import styles from "./Grid.module.css";
import type { Proposing } from "./useProposing";
import { useRows } from "./useRows";
import { useScroll } from "./useScroll";
import { type Shown, sortedBy } from "./view";

type Props = {
  view: GridView;
  columns: Shown[];
  rows: number;
  /** The word for a row. Without one, the rows are numbered and cannot be edited. */
  noun: string | null;
  selection: Selection;
  proposing: Proposing;
  onSelect: (selection: Selection) => void;
  onView: (view: GridView) => void;
  onFilter: (column: string) => void;
  onOpen: (row: GridRow, place: number) => void;
  onCopy: (block: Block) => void;
  onRefuse: (why: string) => void;
};

/** It keeps the row that it was begun in, whatever a sync moves meanwhile. */
type Typing = { row: GridRow; column: Shown; text: string };

export function Grid(props: Props) {
  const { view, columns, rows, noun, proposing, onSelect, onView, onFilter, onOpen } = props;
  const [scroller, id] = [useRef<HTMLDivElement>(null), useId()];
  const { top, rowsInView, height, travel, onScroll, reveal } = useScroll(scroller, rows);
  const { rowAt, error } = useRows(view, top, top + rowsInView);
  const [typing, setTyping] = useState<Typing | null>(null);
  const size = { rows, columns: columns.length, rowsInView };
  const cursor = within(props.selection.cursor, size);
  const selection = { anchor: within(props.selection.anchor, size), cursor };
  const [block, column] = [blockOf(selection), columns[cursor.column]];

  const showCursor = useEffectEvent((row: number, place: number) => {
    reveal(row);
    document
      .getElementById(`${id}-${place}`)
      ?.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
  useEffect(() => {
    if (height > 0) showCursor(cursor.row, cursor.column);
  }, [cursor.row, cursor.column, height]);

  const readOnly = () => props.onRefuse(`${view.table} cannot be edited`);
  function edit(typed?: string) {
    const row = rowAt(cursor.row);
    const cell = column && row?.cells[column.place];
    if (!row || !column || !cell) return reveal(cursor.row);
    const text = (cell.edit ?? cell).text ?? "";
    const needsRoom = cell.is_cut || text.includes("\n") || isLong(column.rule?.name ?? null);
    if (!column.rule && typed) props.onRefuse("This column cannot be edited");
    else if (!column.rule || needsRoom) onOpen(row, cursor.row);
    else setTyping({ row, column, text: typed ?? text });
  }
  function finishTyping(text: string | null, key?: string) {
    if (!typing) return;
    const cell = typing.row.cells[typing.column.place];
    setTyping(null);
    if (text !== null && text !== ((cell?.edit ?? cell)?.text ?? ""))
      proposing.type(typing.row, typing.column, text);
    if (key === undefined) return;
    scroller.current?.focus();
    onSelect(
      moved(selection, { key, shiftKey: false, ctrlKey: false, metaKey: false }, size) ?? selection,
    );
  }

  const handlers: Partial<Record<ShortcutId, () => void>> = {
    editCell: () => edit(),
    clearCells: () => (noun ? proposing.clear(block) : readOnly()),
    copyCells: () => props.onCopy(block),
    openRow: () => {
      const row = rowAt(cursor.row);
      if (row) onOpen(row, cursor.row);
    },
    sortColumn: () => column && onView(sortedBy(view, column.name)),
    filterColumn: () => column && onFilter(column.name),
    selectAll: () =>
      onSelect({ anchor: { row: rows, column: columns.length }, cursor: { row: 0, column: 0 } }),
  };
  function onKeyDown(event: KeyboardEvent) {
    if (event.target !== event.currentTarget) return;
    const next = moved(selection, event, size);
    const shortcut = shortcutFor(event, "free", handlers);
    // Some layouts type a character with Ctrl and Alt together.
    const isTyped = [...event.key].length === 1 && !event.metaKey && event.ctrlKey === event.altKey;
    if (next) onSelect(next);
    else if (shortcut) handlers[shortcut]?.();
    else if (isTyped && noun && event.key !== "?") edit(event.key);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
  const onPaste = useEffectEvent((event: ClipboardEvent) => {
    if (document.activeElement !== scroller.current) return;
    // Cancelling `beforepaste` is what lets a web view paste where there is no text field.
    event.preventDefault();
    const text = event.type === "paste" && event.clipboardData?.getData("text/plain");
    if (text) (noun ? proposing.paste : readOnly)(block, text);
  });
  useEffect(() => {
    const watch = new AbortController();
    for (const type of ["beforepaste", "paste"])
      document.addEventListener(type as "paste", (event) => onPaste(event), {
        signal: watch.signal,
      });
    return () => watch.abort();
  }, []);

  if (error) return <ProblemNotice problem={problemOf(error)} />;
  const inSight = Array.from({ length: Math.min(rowsInView + 1, rows - top) }, (_, at) => top + at);
  const isCursorInSight = inSight.includes(cursor.row) && rowAt(cursor.row) !== undefined;
  return (
    <div
      ref={scroller}
      className={styles.grid}
      role="grid"
      tabIndex={0}
      aria-label={view.table}
      aria-rowcount={rows + 1}
      aria-multiselectable
      aria-activedescendant={isCursorInSight ? `${id}-cursor` : undefined}
      {...{ onScroll, onKeyDown }}
    >
      <div
        className={styles.travel}
        style={{ height: `calc(100% + ${travel}px)` }}
        role="presentation"
      >
        <div className={styles.sight} style={{ height }} role="rowgroup">
          <div role="row" aria-rowindex={1}>
            <div role="columnheader" data-frozen>
              {noun ?? "Row"}
            </div>
            {columns.map((column, place) => (
              <Heading
                key={column.name}
                id={`${id}-${place}`}
                {...{ column, view, onView, onFilter }}
              />
            ))}
          </div>
          {inSight.map((place) => {
            const row = rowAt(place);
            return (
              <div key={place} role="row" aria-rowindex={place + 2} aria-busy={!row}>
                <div role="rowheader" data-frozen>
                  <button type="button" tabIndex={-1} onClick={() => row && onOpen(row, place)}>
                    <Plain text={row?.label || String(place + 1)} />
                  </button>
                </div>
                {columns.map((shown, column) => {
                  const here = { row: place, column };
                  const isCursor = place === cursor.row && column === cursor.column;
                  return (
                    <div
                      key={shown.name}
                      id={isCursor ? `${id}-cursor` : undefined}
                      role="gridcell"
                      style={{ width: shown.width }}
                      aria-selected={holds(block, here)}
                      aria-readonly={!shown.rule}
                      data-cursor={isCursor || undefined}
                      data-numeric={shown.is_numeric || undefined}
                      onMouseDown={({ shiftKey }) =>
                        onSelect(shiftKey ? { ...selection, cursor: here } : at(here))
                      }
                      onDoubleClick={() => typing ?? edit()}
                    >
                      {isCursor && typing ? (
                        <CellInput
                          column={typing.column.name}
                          initial={typing.text}
                          onDone={finishTyping}
                        />
                      ) : (
                        <CellContent cell={row?.cells[shown.place]} />
                      )}
                    </div>
                  );
                })}
              </div>
            );
          })}
        </div>
      </div>
    </div>
  );
}
