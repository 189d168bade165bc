import type { Backtest } from "../../backend";
import { basisPoints, percent, ratio } from "../words";
import styles from "./Result.module.css";

/** A usual cost of trading liquid stocks, in basis points. The breakdown has the others. */
const USUAL_COST = 5;

export function Figures({ backtest }: { backtest: Backtest }) {
  const { sharpe, fitness, turnover, returns, drawdown, margin } = backtest.metrics;
  const afterCosts = backtest.sharpe_after_costs.find(({ cost_bps }) => cost_bps === USUAL_COST);
  const figures = [
    ["Sharpe", ratio(sharpe), "A year’s PnL over its volatility"],
    ["Fitness", ratio(fitness), "The Sharpe, raised by returns and lowered by turnover"],
    ["Returns", percent(returns), "A year’s PnL as a share of half the book"],
    ["Turnover", percent(turnover), "The share of the book traded on an average day"],
    ["Drawdown", percent(drawdown), "The largest fall from a peak, as a share of half the book"],
    ["Margin", basisPoints(margin), "The PnL for each dollar traded"],
    ["Sharpe a day late", ratio(backtest.sharpe_one_day_late), "If each trade came a day later"],
    [
      `Sharpe at ${USUAL_COST} bps`,
      ratio(afterCosts?.sharpe ?? null),
      `If trading cost ${USUAL_COST} basis points of each dollar traded`,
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
