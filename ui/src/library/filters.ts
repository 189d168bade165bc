import type { LibraryColumn, LibraryQuery, ResultsFrom } from "../backend";

/** As they are typed. */
export const NO_FILTERS = {
  text: "",
  fields: "",
  operators: "",
  sharpe: "",
  fitness: "",
  turnover: "",
  run: "",
  results: "" as ResultsFrom | "",
  starred: false,
};

export type Filters = typeof NO_FILTERS;

export type Order = { by: LibraryColumn; descending: boolean };

/** Null for an empty box, and NaN for what is no number. A decimal comma and a % sign are fine. */
export function limitOf(text: string): number | null {
  const plain = text.trim().replace(/\s*%$/, "").replace(",", ".").replace("−", "-");
  return plain === "" ? null : /^-?\d*\.?\d*$/.test(plain) ? Number(plain) : Number.NaN;
}

export function queryOf(filters: Filters, order: Order): LibraryQuery {
  const { text, fields, operators, run, results, starred } = filters;
  const limit = (text: string, unit = 1) => {
    const value = limitOf(text);
    return value === null || Number.isNaN(value) ? null : value / unit;
  };
  return {
    text,
    fields,
    operators,
    least_sharpe: limit(filters.sharpe),
    least_fitness: limit(filters.fitness),
    most_turnover: limit(filters.turnover, 100),
    run: run || null,
    results: results || null,
    starred,
    ...order,
  };
}
