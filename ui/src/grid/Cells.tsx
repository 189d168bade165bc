// What is inside a grid's headings and cells.

// biome-ignore-all lint/a11y/useSemanticElements: a table cannot stay in sight while its height scrolls.
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid has the focus, and names its cursor.

import { ArrowDown, ArrowUp, ListFilter } from "lucide-react";
import { useLayoutEffect, useRef } from "react";
import type { GridCell, GridView } from "../backend";
import { STATES } from "../review/views";
import { ColumnName } from "../ui/ColumnName";
import { columnLabel } from "../ui/columns";
import { Plain } from "../ui/Plain";
import styles from "./Grid.module.css";
import { type Shown, sortedBy, testsOf } from "./view";

type HeadingProps = {
  id: string;
  column: Shown;
  view: GridView;
  onView: (view: GridView) => void;
  onFilter: (column: string) => void;
};

export function Heading({ id, column: { name, width }, view, onView, onFilter }: HeadingProps) {
  const sort = view.sort?.column === name ? view.sort : null;
  const Arrow = sort?.descending ? ArrowDown : ArrowUp;
  return (
    <div
      id={id}
      role="columnheader"
      style={{ width }}
      aria-sort={sort ? (sort.descending ? "descending" : "ascending") : undefined}
    >
      <button type="button" tabIndex={-1} onClick={() => onView(sortedBy(view, name))}>
        <ColumnName name={name} />
        {sort && <Arrow size={12} />}
      </button>
      <button
        type="button"
        tabIndex={-1}
        className={styles.filter}
        aria-label={`Filter by ${columnLabel(name)}`}
        data-active={testsOf(view, name).length > 0 || undefined}
        onClick={() => onFilter(name)}
      >
        <ListFilter size={12} />
      </button>
    </div>
  );
}

const oneLine = (text: string) => text.replace(/\r?\n/g, " ⏎ ");

/** An open edit stands in the place of the origin's value, which moves to the tooltip. */
export function CellContent({ cell }: { cell: GridCell | undefined }) {
  if (!cell?.edit) {
    return (
      <span title={cell?.text ?? undefined}>
        <Plain text={oneLine(cell?.text ?? "")} />
      </span>
    );
  }
  const { word, tone, icon: Icon } = STATES[cell.edit.state];
  const held = cell.text ? `“${cell.text}”` : "nothing here";
  return (
    <span className={styles.edit} data-tone={tone} title={`${word}. The database has ${held}.`}>
      <Icon size={12} aria-label={word} />
      {cell.edit.text ? <Plain text={oneLine(cell.edit.text)} /> : <em>Cleared</em>}
    </span>
  );
}

/** Each of these keys ends the typing, and then moves as that arrow does. */
const ENDS: Record<string, readonly [string, string]> = {
  Enter: ["ArrowDown", "ArrowUp"],
  Tab: ["ArrowRight", "ArrowLeft"],
  ArrowDown: ["ArrowDown", "ArrowDown"],
  ArrowUp: ["ArrowUp", "ArrowUp"],
};

type InputProps = {
  column: string;
  initial: string;
  /** With no text if it was called off, and with no key if the focus has gone elsewhere. */
  onDone: (text: string | null, key?: string) => void;
};

export function CellInput({ column, initial, onDone }: InputProps) {
  const field = useRef<HTMLInputElement>(null);
  const isDone = useRef(false);
  useLayoutEffect(() => {
    field.current?.focus({ preventScroll: true });
    field.current?.setSelectionRange(initial.length, initial.length);
  }, [initial]);
  function finish(text: string | null, key?: string) {
    // A key moves the focus, which would end it a second time.
    if (isDone.current) return;
    isDone.current = true;
    onDone(text, key);
  }
  return (
    <input
      ref={field}
      type="text"
      aria-label={columnLabel(column)}
      spellCheck={false}
      defaultValue={initial}
      onMouseDown={(event) => event.stopPropagation()}
      // Going to another window, to look the value up, is not the end of it.
      onBlur={({ target }) => document.hasFocus() && finish(target.value)}
      onKeyDown={(event) => {
        const move = ENDS[event.key]?.[Number(event.shiftKey)];
        if (event.nativeEvent.isComposing || (!move && event.key !== "Escape")) return;
        event.preventDefault();
        finish(move ? event.currentTarget.value : null, move ?? "");
      }}
    />
  );
}
