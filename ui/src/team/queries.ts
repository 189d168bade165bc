import { queryOptions, useQuery } from "@tanstack/react-query";
import { backend, type RowRef } from "../backend";
import { statusQuery } from "../backend/queries";

export const useIsInTeam = () =>
  useQuery({
    ...statusQuery,
    select: ({ team }) => team !== null,
    refetchOnMount: false,
    refetchInterval: false,
  }).data === true;

/** Asking can take a login to another computer, so no change asks again. */
export const placeQuery = (origin: string | null) =>
  queryOptions({
    queryKey: ["team-place", origin],
    queryFn: backend.findTeam,
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  });

export const detailsQuery = queryOptions({
  queryKey: ["team", "details"],
  queryFn: backend.teamDetails,
});

export const reviewsQuery = queryOptions({
  queryKey: ["team", "reviews"],
  queryFn: backend.teamReviews,
});

export const noticesQuery = queryOptions({
  queryKey: ["team", "notices"],
  queryFn: backend.teamNotices,
});

export const rowEventsQuery = (row: RowRef) =>
  queryOptions({ queryKey: ["row", row, "events"], queryFn: () => backend.rowEvents(row) });
