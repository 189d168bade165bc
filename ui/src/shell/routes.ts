import type { ViewId } from "../review/views";

export type Route = { screen: "review"; view: ViewId } | { screen: "status" };

export type Navigate = (route: Route) => void;
