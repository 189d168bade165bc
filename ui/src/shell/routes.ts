import { createContext, use } from "react";
import type { RowRef, RunId } from "../backend";
import type { Outcome } from "../delivery/useOutcome";
import type { ViewId } from "../review/views";
import type { Pane } from "../settings/SettingsScreen";

export type Route =
  | { screen: "review"; view: ViewId; provider?: string }
  | { screen: "providers"; provider?: string }
  | { screen: "settings"; pane?: Pane }
  | { screen: "row"; row: RowRef }
  | { screen: "run"; id: RunId; news?: Outcome }
  | { screen: "publish" | "history" | "status" | "runs" | "new-replay" | "new-live" }
  | { screen: "short-list" | "cards" | "connections" | "setup" };

export const Navigation = createContext<(route: Route) => void>(() => {});

export const useNavigate = () => use(Navigation);
