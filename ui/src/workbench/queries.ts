import { keepPreviousData, queryOptions } from "@tanstack/react-query";
import { backend, type SettingsForm, type TrialId, type TrialQuery } from "../backend";

export const setsQuery = queryOptions({
  queryKey: ["backtest-sets"],
  queryFn: backend.backtestSets,
});

export const operatorsQuery = queryOptions({
  queryKey: ["operators"],
  queryFn: backend.operators,
  staleTime: "static",
});

export const findingsQuery = (prices: string, expression: string, settings: SettingsForm) =>
  queryOptions({
    queryKey: ["findings", prices, expression, settings],
    queryFn: () => backend.checkExpression(prices, expression, settings),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });

export const trialsQuery = (query: TrialQuery) =>
  queryOptions({
    queryKey: ["trials", query],
    queryFn: () => backend.trialPage(query),
    placeholderData: keepPreviousData,
  });

/** Names one backtest, so that it can be cancelled even before it has begun. */
export const newTicket = () => String(crypto.getRandomValues(new BigUint64Array(1)));

/** An earlier try is computed again, and that is cancelled once nothing waits for it. */
export const reportQuery = (trial: TrialId) =>
  queryOptions({
    queryKey: ["trial-report", trial],
    queryFn: ({ signal }) => {
      const ticket = newTicket();
      signal.addEventListener("abort", () => backend.cancelBacktest(ticket));
      return backend.trialReport(ticket, trial);
    },
    staleTime: Infinity,
  });
