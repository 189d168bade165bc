import { useEffect, useState } from "react";
import { backend, onPricesProgress, type PriceProgress, type PriceStage } from "../backend";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import styles from "./Prices.module.css";

const STAGES: Record<PriceStage, string> = {
  reading: "Reading the rows",
  checking: "Checking the prices",
  saving: "Saving",
};

/** An import's progress, for as long as it runs. */
export function Importing() {
  const [now, setNow] = useState<PriceProgress>({ stage: "reading", percent: null });
  useEffect(() => onPricesProgress(setNow), []);
  const stop = () => void backend.cancelPriceImport();
  return (
    <Dialog
      title="Importing prices"
      onClose={stop}
      buttons={
        <Button disabled={now.stage === "saving"} onPress={stop}>
          Stop
        </Button>
      }
    >
      <p role="status">{STAGES[now.stage]}. Nothing changes until the import has ended.</p>
      <progress
        className={styles.progress}
        aria-label={STAGES[now.stage]}
        max={100}
        value={now.percent ?? undefined}
      />
    </Dialog>
  );
}
