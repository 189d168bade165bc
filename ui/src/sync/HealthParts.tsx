// The pieces from which both the status line and the Status screen are made.

import {
  CircleCheck,
  CircleDashed,
  CircleX,
  Clock,
  type LucideIcon,
  RefreshCw,
  TriangleAlert,
  Unplug,
} from "lucide-react";
import { Button } from "../ui/Button";
import type { Tone } from "../ui/Notice";
import { Time } from "../ui/Time";
import styles from "./HealthParts.module.css";
import type { Health } from "./health";
import { useSync } from "./Sync";

export const LOOKS: Record<Health["kind"], { tone: Tone; icon: LucideIcon }> = {
  syncing: { tone: "accent", icon: RefreshCw },
  syncing_elsewhere: { tone: "accent", icon: RefreshCw },
  no_origin: { tone: "quiet", icon: Unplug },
  origin_changed: { tone: "bad", icon: TriangleAlert },
  failed: { tone: "bad", icon: CircleX },
  never_synced: { tone: "warn", icon: CircleDashed },
  stale: { tone: "warn", icon: Clock },
  fresh: { tone: "good", icon: CircleCheck },
};

export function HealthIcon({ health, size }: { health: Health; size: number }) {
  const { tone, icon: Icon } = LOOKS[health.kind];
  const turning = Icon === RefreshCw || undefined;
  return <Icon size={size} className={styles.icon} data-tone={tone} data-turning={turning} />;
}

export function Headline({ health }: { health: Health }) {
  switch (health.kind) {
    case "syncing":
      return "Syncing";
    case "syncing_elsewhere":
      return "Syncing in the background";
    case "no_origin":
      return "No database chosen";
    case "origin_changed":
      return "Still on the old database";
    case "failed":
      return (
        <>
          {health.offline && "Offline. "}Sync failed {health.at && <Time at={health.at} />}
        </>
      );
    case "never_synced":
      return "Never synced";
    case "stale":
      return (
        <>
          Out of date: synced <Time at={health.at} />
        </>
      );
    case "fresh":
      return (
        <>
          Synced <Time at={health.at} />
        </>
      );
    default:
      return health satisfies never;
  }
}

/** Sync now, Try again or Cancel: whichever comes next. */
export function SyncButton({ inLine }: { inLine?: boolean }) {
  const { health, start, cancel } = useSync();
  if (health.kind === "no_origin") return null;
  if (health.kind === "syncing") {
    return (
      <Button look={inLine ? "quiet" : "plain"} small={inLine} onPress={cancel}>
        Cancel
      </Button>
    );
  }
  return (
    <Button
      look={inLine ? "quiet" : "primary"}
      small={inLine}
      shortcut={inLine ? undefined : "sync"}
      disabled={health.kind === "syncing_elsewhere"}
      onPress={start}
    >
      {health.kind === "failed" ? "Try again" : "Sync now"}
    </Button>
  );
}
