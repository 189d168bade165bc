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

const START: PriceProgress = { stage: "reading", percent: null };

/** An import's progress, for as long as it runs. */
export function Importing({ running }: { running: boolean }) {
  const [now, setNow] = useState(START);
  // It listens from before the import begins, since the first stages may pass at once.
  useEffect(() => onPricesProgress(setNow), []);
  useEffect(() => void (running || setNow(START)), [running]);
  if (!running) return null;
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
      <p role="status">
        {STAGES[now.stage]}. Your price sets do not change until the import has finished.
      </p>
      <progress
        className={styles.progress}
        aria-label={STAGES[now.stage]}
        max={100}
        value={now.percent ?? undefined}
      />
    </Dialog>
  );
}
