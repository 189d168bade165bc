import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent } from "react";
import type { BacktestSet, TrialId, TrialRow } from "../backend";
import { useShortcuts } from "../keys/useShortcuts";
import { Notice, ProblemNotice } from "../ui/Notice";
import { Loaded } from "../ui/Page";
import { ExpressionBox } from "./ExpressionBox";
import { reportQuery } from "./queries";
import { Result } from "./result/Result";
import { SettingsFields } from "./SettingsFields";
import { Start } from "./Start";
import { Tries } from "./Tries";
import { type Bench, useBench } from "./useBench";
import styles from "./Workbench.module.css";

/** `first` is a try that another screen has asked to open. */
export function Workbench({ set, first }: { set: BacktestSet; first?: TrialRow }) {
  const bench = useBench(set.name);
  const { problem, dismiss } = bench.backtest;
  useShortcuts({ backtest: () => document.querySelector("dialog[open]") ?? bench.run() });
  const open = useEffectEvent(bench.open);
  useEffect(() => first && open(first), [first]);
  return (
    <div className={styles.bench}>
      <div className={styles.work}>
        <ExpressionBox set={set} bench={bench} />
        {problem?.code === "cancelled" ? (
          <Notice
            tone="quiet"
            title="The backtest was cancelled. It does not count as a trial."
            onDismiss={dismiss}
          />
        ) : (
          problem && <ProblemNotice problem={problem} onDismiss={dismiss} />
        )}
        {bench.shown === null ? (
          <Start set={set} onTry={bench.run} />
        ) : (
          <Shown set={set} trial={bench.shown} bench={bench} />
        )}
      </div>
      <div className={styles.side}>
        <section className={styles.settings} aria-label="Backtest settings">
          <h2>Settings</h2>
          <SettingsFields set={set} settings={bench.settings} onChange={bench.setSettings} />
        </section>
        <Tries set={set} bench={bench} />
      </div>
    </div>
  );
}

/** The last result stays, dimmed, until the next is ready. */
function Shown({ set, trial, bench }: { set: BacktestSet; trial: TrialId; bench: Bench }) {
  const query = useQuery({ ...reportQuery(trial), placeholderData: keepPreviousData });
  return (
    <Loaded inline query={query} what="that try">
      {(report) => (
        <div className={styles.shown} aria-busy={query.isPlaceholderData || bench.backtest.running}>
          <Result set={set} report={report} overlays={bench.overlays} />
        </div>
      )}
    </Loaded>
  );
}
