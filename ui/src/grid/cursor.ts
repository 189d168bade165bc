// The selected cells of a grid, and how keys move them.

export type Place = { row: number; column: number };

/** From the cell where it began to the one that the keys act on. */
export type Selection = { anchor: Place; cursor: Place };

export type Size = { rows: number; columns: number; rowsInView: number };

export const at = (place: Place): Selection => ({ anchor: place, cursor: place });

const clamp = (value: number, count: number) => Math.max(0, Math.min(value, count - 1));

export const within = ({ row, column }: Place, size: Size): Place => ({
  row: clamp(row, size.rows),
  column: clamp(column, size.columns),
});

export function blockOf({ anchor, cursor }: Selection) {
  return {
    top: Math.min(anchor.row, cursor.row),
    left: Math.min(anchor.column, cursor.column),
    rows: Math.abs(anchor.row - cursor.row) + 1,
    columns: Math.abs(anchor.column - cursor.column) + 1,
  };
}

export type Block = ReturnType<typeof blockOf>;

export const holds = ({ top, left, rows, columns }: Block, { row, column }: Place) =>
  row >= top && row < top + rows && column >= left && column < left + columns;

type Press = Pick<KeyboardEvent, "key" | "shiftKey" | "ctrlKey" | "metaKey">;

/** As in a spreadsheet: Ctrl goes to the edge, and Shift extends. Null for any other key. */
export function moved({ anchor, cursor }: Selection, press: Press, size: Size): Selection | null {
  const isFar = press.ctrlKey || press.metaKey;
  const step = isFar ? Infinity : 1;
  const steps: Record<string, [number, number]> = {
    ArrowUp: [-step, 0],
    ArrowDown: [step, 0],
    ArrowLeft: [0, -step],
    ArrowRight: [0, step],
    PageUp: [-size.rowsInView, 0],
    PageDown: [size.rowsInView, 0],
    Home: [isFar ? -Infinity : 0, -Infinity],
    End: [isFar ? Infinity : 0, Infinity],
  };
  const [down, right] = steps[press.key] ?? [];
  if (down === undefined || right === undefined) return null;
  const next = within({ row: cursor.row + down, column: cursor.column + right }, size);
  return press.shiftKey ? { anchor, cursor: next } : at(next);
}
