import { createContext, use } from "react";
import type { RowRef, RunId } from "../backend";
import type { Outcome } from "../delivery/useOutcome";
import type { ViewId } from "../review/views";
import type { Pane } from "../settings/SettingsScreen";

export type Route =
  | { screen: "review"; view: ViewId; group?: string }
  | { screen: "providers"; provider?: string }
  | { screen: "settings"; pane?: Pane }
  | { screen: "rows"; table?: string }
  | { screen: "row"; row: RowRef; under?: "providers" }
  | { screen: "run"; id: RunId; news?: Outcome }
  | { screen: "publish" | "history" | "status" | "runs" | "new-replay" | "new-live" }
  | { screen: "short-list" | "cards" | "connections" | "setup" };

export const Navigation = createContext<(route: Route) => void>(() => {});

export const useNavigate = () => use(Navigation);
