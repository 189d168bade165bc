// The ways approved edits leave the app, and how the last one went.

import { useMutation } from "@tanstack/react-query";
import { FileDown, Send } from "lucide-react";
import { backend, problemOf, type Status } from "../backend";
import { refresh } from "../backend/queries";
import { useReviewer } from "../reviewer/Reviewer";
import { useSync } from "../sync/Sync";
import { Button } from "../ui/Button";
import { count } from "../ui/format";
import { Notice, ProblemNotice } from "../ui/Notice";
import styles from "./Delivery.module.css";

type Result = { tone: "good" | "warn"; title: string; detail: string };

export function Delivery({ status }: { status: Status }) {
  const reviewer = useReviewer();
  const sync = useSync();
  const delivery = useMutation({
    mutationFn: (deliver: () => Promise<Result | null>) => deliver(),
    onSettled: () => void refresh(),
  });
  const idle = status.edits.approved > 0 && !delivery.isPending;

  async function exportScript(): Promise<Result | null> {
    const exported = await backend.exportScript();
    if (!exported) return null;
    return {
      tone: "good",
      title: `Exported ${count(exported.edits, "edit")} to ${exported.file}`,
      detail: "Run that script on the origin, then sync to see them land.",
    };
  }

  async function applyToSample(): Promise<Result | null> {
    const { applied, skipped } = await backend.applyToSampleOrigin();
    // A failed sync speaks for itself in the status line.
    const synced = await sync.start();
    const title = `Applied ${count(applied, "edit")} to the sample origin`;
    if (skipped.length > 0) {
      const detail = `${count(skipped.length, "edit")} skipped, because the origin has changed. See Conflicts.`;
      return { tone: "warn", title, detail };
    }
    const detail = synced ? "A sync confirmed it: see Landed." : "Sync to confirm it.";
    return { tone: "good", title, detail };
  }

  return (
    <div className={styles.delivery}>
      <Button icon={FileDown} disabled={!idle} onPress={() => delivery.mutate(exportScript)}>
        Export approved SQL
      </Button>
      {status.sample && (
        <Button
          icon={Send}
          disabled={!idle}
          title="Writes the approved edits into the sample database on this computer, then syncs"
          onPress={() => reviewer.withName(() => delivery.mutate(applyToSample))}
        >
          Apply to sample origin
        </Button>
      )}
      <div className={styles.result} aria-live="polite">
        {delivery.data && <Notice {...delivery.data} onDismiss={delivery.reset} />}
        {delivery.isError && (
          <ProblemNotice problem={problemOf(delivery.error)} onDismiss={delivery.reset} />
        )}
      </div>
    </div>
  );
}
