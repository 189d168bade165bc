// Naming a row of any table.

import type { RowKey, RowRef } from "../backend";

/** The row that an edit or an event belongs to. */
export const rowOf = ({ table, key }: RowRef): RowRef => ({ table, key });

/** The same text for the same row, to compare or look up by. */
export const rowId = ({ table, key }: RowRef) => JSON.stringify([table, key]);

/** A key as people read it, such as "XLON, VWRL". */
export function keyText(key: RowKey): string {
  return typeof key === "object" && key !== null
    ? Object.values(key).map(keyText).join(", ")
    : String(key ?? "");
}
