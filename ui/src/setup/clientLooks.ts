import { CircleCheck, CircleDashed, CircleX, Clock, TriangleAlert } from "lucide-react";
import type { ClientStanding, Registration } from "../backend";
import type { Look } from "../ui/Mark";

const attention = (word: string): Look => ({ word, tone: "warn", icon: TriangleAlert });

const LOOKS: Record<ClientStanding, Look> = {
  absent: { word: "Not connected", tone: "quiet", icon: CircleDashed },
  registered: { word: "Waiting for its first call", tone: "accent", icon: Clock },
  disabled: attention("Switched off there"),
  outdated: attention("Set to other folders"),
  removed: attention("Its entry was removed"),
  changed: attention("Its entry was changed"),
  python_tool: attention("Uses the Python tool"),
  foreign: attention("Has another alpha"),
  unreadable: { word: "Cannot be read", tone: "bad", icon: CircleX },
};

export const lookOf = ({ state, reached_at }: Registration): Look =>
  reached_at ? { word: "Connected", tone: "good", icon: CircleCheck } : LOOKS[state];
