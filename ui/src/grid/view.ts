// Changing what a grid shows.

import type { CellFilter, CellTest, GridColumn, GridRow, GridTable, GridView } from "../backend";
import { columnLabel } from "../ui/columns";

/** A column that is shown, and where its cells are in a row. */
export type Shown = GridColumn & { place: number; width: number };

/** Up, then down, then back to the table's own order. */
export function sortedBy(view: GridView, column: string): GridView {
  if (view.sort?.column !== column) return { ...view, sort: { column, descending: false } };
  return { ...view, sort: view.sort.descending ? null : { column, descending: true } };
}

export const testsOf = ({ filters }: GridView, name: string) =>
  filters.filter(({ column }) => column === name).map(({ test }) => test);

export const withTests = (view: GridView, name: string, tests: CellTest[]): GridView => ({
  ...view,
  filters: [
    ...view.filters.filter(({ column }) => column !== name),
    ...tests.map((test): CellFilter => ({ column: name, test })),
  ],
});

export function describe(column: string, tests: CellTest[]): string {
  const words = (test: CellTest) => {
    switch (test.kind) {
      case "is":
        return test.text;
      case "holds":
        return `has “${test.text}”`;
      case "empty":
        return "empty";
      case "filled":
        return "not empty";
    }
  };
  return `${columnLabel(column)}: ${tests.map(words).join(" or ")}`;
}

const [PER_LETTER, PER_CAPITAL, NARROWEST, WIDEST] = [7, 8.8, 64, 340];

function widthOfText(text: string): number {
  const small = text.match(/[\p{Ll} .]/gu)?.length ?? 0;
  return small * PER_LETTER + (text.length - small) * PER_CAPITAL;
}

/** Wide enough for its heading with two marks, and for the values at hand with one. */
export function widthOf(name: string, place: number, rows: GridRow[]): number {
  const texts = rows.map(({ cells }) => (cells[place]?.edit ?? cells[place])?.text ?? "");
  const wanted = Math.max(
    widthOfText(columnLabel(name)) + 48,
    ...texts.map((text) => widthOfText(text) + 36),
  );
  return Math.round(Math.min(Math.max(wanted, NARROWEST), WIDEST));
}

/** Without the columns that a sync has taken from the table since they were chosen. */
export function fitted(view: GridView, table: GridTable): GridView {
  const isThere = ({ column }: { column: string }) =>
    table.columns.some(({ name }) => name === column);
  const sort = view.sort && isThere(view.sort) ? view.sort : null;
  return { ...view, sort, filters: view.filters.filter(isThere) };
}
