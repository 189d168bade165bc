// Turning what is typed, pasted or cleared in a grid into proposals.

import { useState } from "react";
import {
  type BatchOutcome,
  backend,
  type CellProposal,
  type GridRow,
  type GridView,
  problemOf,
  type RefusedCell,
} from "../backend";
import type { Outcome } from "../delivery/useOutcome";
import { proposedReport, refusalLines } from "../history/reports";
import { useReviewer } from "../reviewer/Reviewer";
import { useAnnounce } from "../ui/announce";
import { count, number } from "../ui/format";
import { Notice } from "../ui/Notice";
import type { Block } from "./cursor";
import { readRows } from "./useRows";
import type { Shown } from "./view";

/** The most that Rust takes in a batch. */
const MOST_CELLS = 20_000;

type Run = (errand: () => Promise<Outcome | null>) => void;

export function useProposing(view: GridView, columns: Shown[], run: Run) {
  const { withName } = useReviewer();
  const announce = useAnnounce();
  // Typing goes on while a value is checked, so a refusal stays until it has been seen.
  const [refused, setRefused] = useState<RefusedCell[]>([]);

  const cellOf = (
    { key, label, cells }: GridRow,
    { name, place }: Shown,
    value: string | null,
  ): CellProposal => ({
    ...{ table: view.table, key: key ?? "", label: label ?? "", column: name, value, source: null },
    before: cells[place]?.is_cut ? null : (cells[place]?.text ?? ""),
  });
  const proposeClearing = (cells: CellProposal[]) =>
    backend.proposeBatch(`Cleared in ${view.table}`, cells);

  async function type(row: GridRow, column: Shown, text: string) {
    const cell = cellOf(row, column, text.trim() || null);
    const refuse = (more: RefusedCell[]) => setRefused((earlier) => [...more, ...earlier]);
    try {
      const outcome = await (cell.value === null ? proposeClearing : backend.pasteCells)([cell]);
      if (outcome.proposed > 0) announce(`Proposed ${text} for ${cell.label}`);
      refuse(outcome.refused);
    } catch (error) {
      refuse([{ ...cell, fault: `“${text}”: ${problemOf(error).message}` }]);
    }
  }

  async function proposeBlock(
    { top, left, ...size }: Block,
    valueAt: (row: number, column: number) => string | null,
    propose: (cells: CellProposal[]) => Promise<BatchOutcome>,
  ): Promise<Outcome> {
    if (size.rows * size.columns > MOST_CELLS)
      return { tone: "warn", title: `At most ${number(MOST_CELLS)} cells can be changed at once` };
    const rows = await readRows(view, top, size.rows);
    const chosen = columns.slice(left, left + size.columns);
    if (rows.length < size.rows || chosen.length < size.columns) {
      const block = `${count(size.rows, "row")} and ${count(size.columns, "column")}`;
      const detail = `They fill ${block}, and would run past the edge of the table.`;
      return {
        tone: "warn",
        title: "The pasted cells do not fit here, so nothing was proposed",
        detail,
      };
    }
    const cells = rows.flatMap((row, down) =>
      chosen.map((column, right) => cellOf(row, column, valueAt(down, right))),
    );
    return proposedReport(await propose(cells));
  }

  /** One value fills the selection, and a larger block goes at its first cell. */
  async function paste(selected: Block, text: string) {
    const lines = await backend.splitBlock(text);
    const columns = lines.reduce((most, line) => Math.max(most, line.length), 0);
    if (columns === 0) return null;
    const only = lines.length === 1 && columns === 1 ? lines[0]?.[0] : undefined;
    const block = only === undefined ? { ...selected, rows: lines.length, columns } : selected;
    const valueAt = (row: number, column: number) => only ?? lines[row]?.[column] ?? "";
    return proposeBlock(block, valueAt, backend.pasteCells);
  }
  const clear = (selected: Block) => proposeBlock(selected, () => null, proposeClearing);

  const notice = refused.length > 0 && (
    <div role="alert">
      <Notice
        tone="warn"
        title={`${count(refused.length, "value")} that you typed could not be proposed`}
        detail={refusalLines(refused).join("\n")}
        onDismiss={() => setRefused([])}
      />
    </div>
  );
  return {
    type: (row: GridRow, column: Shown, text: string) => withName(() => type(row, column, text)),
    paste: (selected: Block, text: string) => withName(() => run(() => paste(selected, text))),
    clear: (selected: Block) => withName(() => run(() => clear(selected))),
    notice,
  };
}

export type Proposing = ReturnType<typeof useProposing>;
