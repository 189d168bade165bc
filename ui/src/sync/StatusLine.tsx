import { FlaskConical, Zap } from "lucide-react";
import type { Status } from "../backend";
import { useShortcuts } from "../keys/useShortcuts";
import { useNavigate } from "../shell/routes";
import { JoinOffer, TeamLine } from "../team/TeamLine";
import { count } from "../ui/format";
import { Headline, HealthIcon, SyncButton } from "./HealthParts";
import { progressText } from "./health";
import styles from "./StatusLine.module.css";
import { useSync } from "./Sync";

/** Always in view: how fresh the replica is, what is on its way, and the next action. */
export function StatusLine({ status }: { status: Status }) {
  const navigate = useNavigate();
  const { health, outcome, start } = useSync();
  const { approved, conflict } = status.edits;
  useShortcuts({ sync: start });

  const detail =
    health.kind === "syncing"
      ? progressText(health.progress)
      : health.kind === "failed"
        ? health.problem.message.replaceAll("`", "")
        : outcome;
  return (
    <footer className={styles.line}>
      <button
        type="button"
        className={styles.health}
        title="Open Status"
        onClick={() => navigate({ screen: "status" })}
      >
        <HealthIcon health={health} size={13} />
        <strong>
          <Headline health={health} />
        </strong>
        {detail && <span className={styles.detail}>{detail}</span>}
      </button>
      {status.team ? <TeamLine team={status.team} /> : <JoinOffer status={status} />}
      {conflict > 0 && (
        <button type="button" onClick={() => navigate({ screen: "review", view: "conflict" })}>
          {count(conflict, "conflict")}
        </button>
      )}
      {approved > 0 && (
        <button
          type="button"
          className={styles.shrinks}
          onClick={() => navigate({ screen: "publish" })}
        >
          {count(approved, "approved edit")} not yet in the database
        </button>
      )}
      {status.auto_approval && (
        <button
          type="button"
          title="Change it under Settings"
          onClick={() => navigate({ screen: "settings", pane: "assistants" })}
        >
          <span className={styles.badge}>
            <Zap size={12} />
            Approving automatically
          </span>
        </button>
      )}
      {status.sample && (
        <span className={styles.badge} title="Real funds, with invented gaps and proposals">
          <FlaskConical size={12} />
          Sample data
        </span>
      )}
      <span className={styles.action}>
        <SyncButton inLine />
      </span>
    </footer>
  );
}
