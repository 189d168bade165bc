// The edits that a view draws on. The window holds the open ones, and the ledger is asked for the rest.

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { backend, type EditView, type Listing } from "../../backend";
import { rowId } from "../../ui/rows";
import { useSettled } from "../../ui/useSettled";
import { type Filter, forLedger } from "../filters";
import { isLost } from "../LostValues";
import type { View } from "../views";

const PAGE = 300;

export type Listed = {
  /** In the list's order. The view and the filter have still to narrow them. */
  edits: EditView[];
  /** Also has the edits that have left the view. */
  byId: ReadonlyMap<number, EditView>;
  /** False while only the top of a long list is known. */
  isWhole: boolean;
  /** How many older edits match, and have not been read. */
  older: number;
  /** What the ledger was asked. Edits that come with a change of it are not arrivals. */
  asked: { search: string; limit: number };
};

export function useListed(held: Listing, view: View, filter: Filter) {
  const [limit, setLimit] = useState(PAGE);
  const wanted = forLedger({ ...filter, text: useSettled(filter.text) }, view);
  const query = useQuery({
    queryKey: ["newest-edits", wanted, limit],
    queryFn: async () => ({
      ...(await backend.newestEdits(wanted, limit)),
      asked: { search: JSON.stringify(wanted), limit },
    }),
    enabled: view.isPaged === true,
    placeholderData: keepPreviousData,
    // A list keeps the order that it starts with, so it must not start from an earlier visit's.
    gcTime: 0,
  });
  const page = query.data;

  const listed = useMemo((): Listed | null => {
    const byId = new Map([...(page?.edits ?? []), ...held.edits].map((edit) => [edit.id, edit]));
    if (!view.isPaged) {
      const asked = { search: "", limit: held.is_whole ? Infinity : 0 };
      return { edits: held.edits, byId, isWhole: held.is_whole, older: 0, asked };
    }
    if (!page) return null;
    const newest = page.edits.map((edit) => byId.get(edit.id) ?? edit);
    const edits = byRow([...new Set([...newest, ...held.edits.filter(isLost)])]);
    return { edits, byId, isWhole: true, older: page.total - newest.length, asked: page.asked };
  }, [held, page, view]);

  return { listed, query, showOlder: () => setLimit(limit + 3 * PAGE) };
}

/** Rows keep the order of their first edits here, and each has its edits together, oldest first. */
function byRow(edits: EditView[]): EditView[] {
  const rows = new Map<string, EditView[]>();
  for (const edit of edits) rows.set(rowId(edit), [...(rows.get(rowId(edit)) ?? []), edit]);
  return [...rows.values()].flatMap((row) => row.sort((a, b) => a.id - b.id));
}
