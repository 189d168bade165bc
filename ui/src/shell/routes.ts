import { createContext, use, useCallback, useState } from "react";
import type { RowRef, RunId, TrialId } from "../backend";
import type { Outcome } from "../delivery/useOutcome";
import type { HistoryPart } from "../history/HistoryScreen";
import type { ViewId } from "../review/views";
import type { Pane } from "../settings/SettingsScreen";
import type { FirstStep } from "../signals/SearchControls";

export type Route =
  | { screen: "review"; view: ViewId; group?: string }
  | { screen: "providers"; provider?: string }
  | { screen: "settings"; pane?: Pane }
  | { screen: "tables"; table?: string }
  | { screen: "row"; row: RowRef; under?: "providers" | "tables" | "health" }
  | { screen: "history"; part?: HistoryPart }
  | { screen: "prices"; set?: string; dropped?: boolean }
  | { screen: "workbench"; prices?: string; trial?: TrialId }
  | { screen: "new-local" }
  | { screen: "library"; run?: RunId }
  | { screen: "run"; id: RunId; news?: Outcome; first?: FirstStep; under?: "find-signals" }
  | { screen: "find-signals" }
  | { screen: "publish" | "health" | "status" | "runs" | "new-replay" | "new-live" }
  | { screen: "short-list" | "cards" | "connections" | "setup" | "hand-overs" };

export const Navigation = createContext<(route: Route) => void>(() => {});

export const useNavigate = () => use(Navigation);

/**
 * The current route, and a way to leave it that works only while its screen is shown. An action
 * that ends late therefore cannot pull a person away from where they have gone meanwhile.
 */
export function useRoute(first: Route) {
  const [route, setRoute] = useState(first);
  const from = route.screen;
  const navigate = useCallback(
    (to: Route) => setRoute((now) => (now.screen === from ? to : now)),
    [from],
  );
  return { route, setRoute, navigate };
}
