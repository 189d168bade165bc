import type { Backtest } from "../../backend";
import { basisPoints, percent, ratio } from "../words";
import styles from "./Result.module.css";

/** A usual cost of trading liquid stocks, in basis points. The breakdown has the others. */
const USUAL_COST = 5;

export function Figures({ backtest }: { backtest: Backtest }) {
  const { sharpe, fitness, turnover, returns, drawdown, margin } = backtest.metrics;
  const afterCosts = backtest.sharpe_after_costs.find(({ cost_bps }) => cost_bps === USUAL_COST);
  const figures = [
    ["Sharpe", ratio(sharpe), "How steadily the signal earns. Higher is better."],
    [
      "Fitness",
      ratio(fitness),
      "A score that rises with the Sharpe and the returns, and falls with the turnover.",
    ],
    [
      "Returns",
      percent(returns),
      "A year’s profit, as a share of half the $20 million that is held.",
    ],
    ["Turnover", percent(turnover), "The share of the holdings that is traded on an average day."],
    [
      "Drawdown",
      percent(drawdown),
      "The worst fall from an earlier peak, as a share of half the $20 million that is held.",
    ],
    [
      "Margin",
      basisPoints(margin),
      "The profit on each dollar traded. If trading costs more, the signal loses money.",
    ],
    [
      "Sharpe a day late",
      ratio(backtest.sharpe_one_day_late),
      "The Sharpe if every trade were made one day later.",
    ],
    [
      `Sharpe at ${USUAL_COST} bps`,
      ratio(afterCosts?.sharpe ?? null),
      `The Sharpe if each trade cost ${USUAL_COST} basis points, or ${USUAL_COST / 100}% of its amount.`,
    ],
  ];
  return (
    <dl className={styles.figures}>
      {figures.map(([name, value, meaning]) => (
        <div key={name} title={meaning}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
