import { queryOptions, useQuery } from "@tanstack/react-query";
import { type AccountStep, backend } from "../backend";
import { oncePerVisit, queryClient } from "../backend/queries";
import { useAction } from "../backend/useAction";

const accountQuery = queryOptions({
  queryKey: ["account"],
  queryFn: () => backend.account("look"),
  ...oncePerVisit,
});

export type Step = ReturnType<typeof useAccount>["step"];

/** How the BRAIN account stands, and the steps that change it. */
export function useAccount() {
  const account = useQuery(accountQuery);
  const step = useAction(async (step: AccountStep) => {
    try {
      return queryClient.setQueryData(accountQuery.queryKey, await backend.account(step));
    } catch (error) {
      // A step that fails may still have changed it: an identity check that has expired is gone.
      void account.refetch();
      throw error;
    }
  });
  return { account, step };
}
