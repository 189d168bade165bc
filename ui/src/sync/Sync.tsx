// The window's one sync, shared by every control that starts, shows or cancels it.

import { createContext, type ReactNode, use, useEffect, useState } from "react";
import {
  backend,
  onSyncProgress,
  type Problem,
  type Progress,
  problemOf,
  type Status,
} from "../backend";
import { queryClient, statusQuery } from "../backend/queries";
import { useAnnounce } from "../ui/announce";
import { epochOf, type Health, healthOf, outcomeText } from "./health";
import { NewOriginDialog } from "./NewOriginDialog";

type Sync = {
  health: Health;
  /** What the last sync from this window did, until another process syncs. */
  outcome: string | null;
  warnings: string[];
  /** Resolves to whether the sync worked. */
  start: () => Promise<boolean>;
  /** A sync that reads all of the replica, and so finds damage that nothing else would. */
  repair: () => Promise<boolean>;
  /** Shows the progress of other work that syncs. */
  during: <T>(work: () => Promise<T>) => Promise<T>;
  cancel: () => void;
};

/** `epoch` dates it. */
type Ending = {
  epoch?: string;
  outcome?: string;
  warnings?: string[];
  problem?: Problem;
};

const Context = createContext<Sync | null>(null);

export function useSync(): Sync {
  const sync = use(Context);
  if (!sync) throw new Error("useSync needs a SyncProvider");
  return sync;
}

export function SyncProvider({ status, children }: { status: Status; children: ReactNode }) {
  const announce = useAnnounce();
  const [running, setRunning] = useState(false);
  const [progress, setProgress] = useState<Progress | null>(null);
  const [ending, setEnding] = useState<Ending>({});
  const [confirming, setConfirming] = useState(false);
  useEffect(() => onSyncProgress(setProgress), []);

  async function attempt(newOrigin: boolean, full: boolean): Promise<Ending> {
    try {
      const synced = await backend.sync(newOrigin, full);
      const outcome = outcomeText(synced);
      announce(`Synced. ${outcome}`);
      return { outcome, warnings: synced.warnings };
    } catch (error) {
      const problem = problemOf(error);
      if (problem.code === "origin_changed") {
        setConfirming(true);
        return {};
      }
      const cancelled = problem.code === "cancelled";
      announce(cancelled ? "Sync cancelled" : `Sync failed. ${problem.message}`);
      return cancelled ? { outcome: "Sync cancelled. Nothing was changed" } : { problem };
    }
  }

  async function start(newOrigin: boolean, full = false) {
    if (running || status.origin === null) return false;
    setRunning(true);
    setProgress(null);
    const ended = await attempt(newOrigin, full);
    await queryClient.invalidateQueries(statusQuery);
    const after = queryClient.getQueryData(statusQuery.queryKey);
    setEnding({ ...ended, epoch: after && epochOf(after) });
    setRunning(false);
    return ended.warnings !== undefined;
  }

  async function during<T>(work: () => Promise<T>) {
    setRunning(true);
    setProgress(null);
    try {
      return await work();
    } finally {
      await queryClient.invalidateQueries(statusQuery);
      setEnding({});
      setRunning(false);
    }
  }

  const latest = !running && ending.epoch === epochOf(status) ? ending : {};
  const sync: Sync = {
    health: healthOf(status.health, { running, progress, problem: latest.problem ?? null }),
    outcome: latest.outcome ?? null,
    warnings: latest.warnings ?? [],
    start: () => start(false),
    repair: () => start(false, true),
    during,
    cancel: () => void backend.cancelSync(),
  };
  return (
    <Context value={sync}>
      {children}
      {confirming && (
        <NewOriginDialog
          status={status}
          onAnswer={(switchOver) => {
            setConfirming(false);
            if (switchOver) void start(true);
          }}
        />
      )}
    </Context>
  );
}
