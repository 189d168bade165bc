import { keepPreviousData, type QueryKey, useInfiniteQuery } from "@tanstack/react-query";
import { problemOf, type ReportPage, type RowRange } from "../../backend";

const MORE = 250;

type Source<Row> = {
  queryKey: QueryKey;
  atFirst: number;
  read: (range: RowRange) => Promise<ReportPage<Row>>;
  idOf: (row: Row) => string;
};

/** The first rows of a list that Rust pages, and more on request. */
export function usePages<Row>({ queryKey, atFirst, read, idOf }: Source<Row>) {
  const query = useInfiniteQuery({
    queryKey,
    queryFn: ({ pageParam }) => read(pageParam),
    initialPageParam: { offset: 0, limit: atFirst },
    getNextPageParam: (page, _, { offset, limit }) =>
      offset + limit < page.total ? { offset: offset + limit, limit: MORE } : undefined,
    placeholderData: keepPreviousData,
    // Each page that was opened would be read again on coming back.
    gcTime: 0,
  });
  const pages = query.data?.pages;
  // While a run executes, a row can move from one page to the next between two reads.
  const rows = new Map(pages?.flatMap((page) => page.rows).map((row) => [idOf(row), row]));
  return {
    rows: pages && [...rows.values()],
    total: pages?.at(-1)?.total,
    left: query.hasNextPage ? (pages?.at(-1)?.total ?? 0) - rows.size : 0,
    showMore: () => void query.fetchNextPage(),
    problem: query.isError ? problemOf(query.error) : null,
  };
}
