import { useQueries } from "@tanstack/react-query";
import { useMemo } from "react";
import { type Backtest, type BacktestSet, problemOf, type TrialReport } from "../../backend";
import { LineChart, type Series } from "../../charts/LineChart";
import { ProblemNotice } from "../../ui/Notice";
import { reportQuery } from "../queries";
import type { Overlay } from "../useBench";
import { dollars, oneLine, percent, unusualSettings, whole } from "../words";
import { Breakdowns } from "./Breakdowns";
import { Figures } from "./Figures";
import { Heading } from "./Heading";
import styles from "./Result.module.css";
import { Years } from "./Years";

type Props = { set: BacktestSet; report: TrialReport; overlays: Overlay[] };

export function Result({ set, report, overlays }: Props) {
  const { trial, backtest } = report;
  const others = overlays.filter((overlay) => overlay.trial !== trial.id);
  const { reports, error } = useQueries({
    queries: others.map((overlay) => reportQuery(overlay.trial)),
    combine: (results) => ({
      reports: results.map(({ data }) => data),
      error: results.find(({ isError }) => isError)?.error,
    }),
  });

  // Typing must not draw thousands of points again.
  const { pnl, drawdown, counts } = useMemo(() => {
    const colourOf = ({ trial }: TrialReport) =>
      overlays.find((overlay) => overlay.trial === trial.id)?.colour ?? 0;
    const lines = (values: (backtest: Backtest) => Series["values"]) => [
      { ...lineOf(report, values), colour: 0, filled: true },
      ...reports.flatMap((other) =>
        other ? [{ ...lineOf(other, values), colour: colourOf(other) }] : [],
      ),
    ];
    const { dates, long_count, short_count } = report.backtest;
    return {
      pnl: lines(({ cumulative_pnl }) => cumulative_pnl),
      drawdown: lines(({ drawdown }) => drawdown.map((fall) => fall && -fall)),
      counts: [
        { name: "Long", colour: 0, dates, values: long_count },
        { name: "Short", colour: 1, dates, values: short_count },
      ],
    };
  }, [report, reports, overlays]);

  return (
    <section className={styles.result} aria-label="Result">
      <Heading set={set} report={report} />
      <Figures backtest={backtest} />
      {error && <ProblemNotice problem={problemOf(error)} />}
      <LineChart
        title="Cumulative profit and loss (PnL)"
        series={pnl}
        format={dollars}
        height={230}
      />
      <LineChart title="Drawdown" series={drawdown} format={percent} height={120} />
      <Years years={backtest.years} />
      <Breakdowns backtest={backtest} />
      <LineChart title="Stocks held" series={counts} format={whole} height={120} />
      <p className={styles.quiet}>
        This is an estimate on your own prices, holding $20 million of positions each day. BRAIN has
        other data, so it would give other figures.
      </p>
    </section>
  );
}

const lineOf = ({ trial, backtest }: TrialReport, values: (of: Backtest) => Series["values"]) => ({
  name: [oneLine(trial.expression), ...unusualSettings(trial.settings)].join(" · "),
  dates: backtest.dates,
  values: values(backtest),
});
