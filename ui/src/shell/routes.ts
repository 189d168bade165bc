import { createContext, use } from "react";
import type { RowRef, RunId } from "../backend";
import type { Outcome } from "../delivery/useOutcome";
import type { HistoryPart } from "../history/HistoryScreen";
import type { ViewId } from "../review/views";
import type { Pane } from "../settings/SettingsScreen";

export type Route =
  | { screen: "review"; view: ViewId; group?: string }
  | { screen: "providers"; provider?: string }
  | { screen: "settings"; pane?: Pane }
  | { screen: "tables"; table?: string }
  | { screen: "row"; row: RowRef; under?: "providers" | "tables" | "health" }
  | { screen: "history"; part?: HistoryPart }
  | { screen: "run"; id: RunId; news?: Outcome }
  | { screen: "publish" | "health" | "status" | "runs" | "new-replay" | "new-live" }
  | { screen: "short-list" | "cards" | "connections" | "setup" | "hand-overs" };

export const Navigation = createContext<(route: Route) => void>(() => {});

export const useNavigate = () => use(Navigation);
