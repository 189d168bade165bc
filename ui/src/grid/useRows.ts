// The rows of a view, read a page at a time as they come into sight.

import { queryOptions, useQueries } from "@tanstack/react-query";
import { backend, type GridRow, type GridView, problemOf } from "../backend";

export const PAGE = 100;
/** The most that Rust gives at once. */
const LARGEST_PAGE = 1000;

/** A read of the last view that arrives late stops those of this one. */
const retry = (failures: number, error: Error) =>
  failures < 2 && problemOf(error).code === "cancelled";

export const ofAView = { retry, retryDelay: 0, gcTime: 0 } as const;

export const pageQuery = (view: GridView, page: number) =>
  queryOptions({
    queryKey: ["grid-rows", view, page],
    queryFn: () => backend.gridRows(view, page * PAGE, PAGE),
    ...ofAView,
  });

export const countQuery = (view: GridView) =>
  queryOptions({
    queryKey: ["grid-counts", view],
    queryFn: () => backend.gridCount(view),
    ...ofAView,
  });

/** Those from `first` to `last`, and a few on either side, so that a step finds them there. */
export function useRows(view: GridView, first: number, last: number) {
  const from = Math.floor(Math.max(first - PAGE / 4, 0) / PAGE);
  const to = Math.floor((last + PAGE / 4) / PAGE);
  const queries = Array.from({ length: to - from + 1 }, (_, at) => pageQuery(view, from + at));
  const pages = useQueries({ queries });
  const rowAt = (row: number) => pages[Math.floor(row / PAGE) - from]?.data?.[row % PAGE];
  return { rowAt, error: pages.find(({ isError }) => isError)?.error };
}

export async function readRows(view: GridView, first: number, count: number): Promise<GridRow[]> {
  const rows: GridRow[] = [];
  for (let done = 0; done < count && rows.length === done; done += LARGEST_PAGE) {
    const limit = Math.min(count - done, LARGEST_PAGE);
    rows.push(...(await backend.gridRows(view, first + done, limit)));
  }
  return rows;
}
