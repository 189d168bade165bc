// The ledger owns the truth; these queries cache it.

import { QueryClient, queryOptions, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { backend, type EditView, type Listing, onChanged } from ".";
import { refresher } from "./refresher";
import { type Change, staleAfter } from "./topics";

// Every call is local, so being offline must not pause it, and a retry would fail the same way.
const local = { networkMode: "always", retry: false } as const;

export const queryClient = new QueryClient({
  defaultOptions: { queries: local, mutations: local },
});

/** For what comes over the network or from a document: it is read once per visit, and not at every change. */
export const oncePerVisit = { staleTime: "static", gcTime: 0 } as const;

export const statusQuery = queryOptions({
  queryKey: ["status"],
  queryFn: backend.status,
  // A replica grows stale, and another process starts a sync, without changing any file.
  refetchInterval: 2000,
});

/** The edits that are open, and those that have been settled since the window opened. */
export const editsQuery = queryOptions({
  queryKey: ["edits"],
  queryFn: ({ client, queryKey }): Promise<Listing> =>
    client.getQueryData(queryKey) ? backend.edits() : backend.firstEdits(),
});

/** The top of a long list comes first, and the rest is asked for once that is drawn. */
export function useEdits() {
  const query = useQuery({ ...editsQuery, staleTime: Infinity });
  const { data, refetch } = query;
  useEffect(() => {
    if (data?.is_whole === false) requestAnimationFrame(() => refetch({ cancelRefetch: false }));
  }, [data?.is_whole, refetch]);
  return query;
}

export const placesQuery = queryOptions({
  queryKey: ["places"],
  queryFn: backend.places,
  staleTime: "static",
});

const refresh = refresher((topic) => queryClient.invalidateQueries({ queryKey: [topic] }));

export const refreshEverything = () => refresh(Object.keys(staleAfter) as Change[]);

/**
 * Refreshes what each change outdates. When the person comes back it refreshes everything, since
 * they may have changed what nothing watches, such as a client's config or a folder of documents.
 */
export function keepFresh() {
  onChanged(refresh);
  // The focus that a window opens with brings no news.
  window.addEventListener("blur", () => window.addEventListener("focus", refreshEverything), {
    once: true,
  });
}

/** Shows the result of a decision at once, without waiting to read the whole ledger again. */
export async function showDecided(decided: EditView[]) {
  // A read that began before the decision would put the old states back.
  await queryClient.cancelQueries(editsQuery);
  queryClient.setQueryData(editsQuery.queryKey, (listing) => {
    if (!listing) return undefined;
    const byId = new Map([...listing.edits, ...decided].map((edit) => [edit.id, edit]));
    return { ...listing, edits: [...byId.values()] };
  });
  refresh(["edits"]);
}
