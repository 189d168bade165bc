import { createContext, use } from "react";
import type { ViewId } from "../review/views";

export type Route =
  | { screen: "review"; view: ViewId; provider?: string }
  | { screen: "providers"; provider?: string }
  | { screen: "fund"; key: number }
  | { screen: "publish" | "history" | "status" };

export const Navigation = createContext<(route: Route) => void>(() => {});

export const useNavigate = () => use(Navigation);
