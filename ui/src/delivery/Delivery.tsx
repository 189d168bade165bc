// The title bar's ways to get approved edits to the origin.

import { FileDown, Send } from "lucide-react";
import { backend, type Status } from "../backend";
import { useNavigate } from "../shell/routes";
import { Button } from "../ui/Button";
import styles from "./Delivery.module.css";
import { saved, useOutcome } from "./useOutcome";

export const exportScript = async () =>
  saved(
    await backend.exportScript(),
    "edit",
    "Have that script run on the team’s database. After your next sync, the edits appear under Landed.",
  );

export function Delivery({ status }: { status: Status }) {
  const navigate = useNavigate();
  const { run, running, notice } = useOutcome();
  const idle = status.edits.approved > 0 && !running;
  return (
    <div className={styles.delivery}>
      <Button icon={FileDown} disabled={!idle} onPress={() => run(exportScript)}>
        Export approved SQL
      </Button>
      <Button icon={Send} disabled={!idle} onPress={() => navigate({ screen: "publish" })}>
        Publish…
      </Button>
      <div className={styles.result}>{notice}</div>
    </div>
  );
}
