import { CircleCheck, CircleDashed, CircleX, Clock, TriangleAlert } from "lucide-react";
import type { Registration, RegistrationState } from "../backend";
import type { Look } from "../ui/Mark";

const attention = (word: string): Look => ({ word, tone: "warn", icon: TriangleAlert });

const LOOKS: Record<RegistrationState, Look> = {
  absent: { word: "Not connected", tone: "quiet", icon: CircleDashed },
  registered: { word: "Waiting for its first call", tone: "accent", icon: Clock },
  disabled: attention("Switched off in its settings"),
  outdated: attention("Uses another data folder"),
  removed: attention("Its entry was removed"),
  changed: attention("Its entry was changed"),
  python_tool: attention("Uses the Python tool"),
  foreign: attention("Another program is named alpha"),
  unreadable: { word: "Cannot be read", tone: "bad", icon: CircleX },
};

export function lookOf({ state, reached_at, sidecar_missing }: Registration): Look {
  if (sidecar_missing) return { word: "Its program is missing", tone: "bad", icon: CircleX };
  return reached_at ? { word: "Connected", tone: "good", icon: CircleCheck } : LOOKS[state];
}

/** All is in place, and its first call has yet to arrive. */
export const isAwaited = (one: Registration) =>
  one.state === "registered" && !one.reached_at && !one.sidecar_missing;
