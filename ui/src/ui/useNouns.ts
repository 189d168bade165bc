import { useQuery } from "@tanstack/react-query";
import { statusQuery } from "../backend/queries";

const OF_FUNDS = { row: "fund", group: "provider" };
const OF_ANY_TABLE = { row: "row", group: "group" };

/** The words for a row and for a group, where a screen mixes the rows of several tables. */
export const useNouns = () =>
  useQuery({
    ...statusQuery,
    select: ({ has_funds }) => has_funds,
    refetchOnMount: false,
    refetchInterval: false,
  }).data
    ? OF_FUNDS
    : OF_ANY_TABLE;
