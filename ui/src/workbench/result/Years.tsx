import type { BacktestYear } from "../../backend";
import { basisPoints, dollars, percent, ratio, whole } from "../words";
import styles from "./Result.module.css";

const COLUMNS: [string, (year: BacktestYear) => string][] = [
  ["Days", ({ days }) => whole(days)],
  ["PnL", ({ pnl }) => dollars(pnl)],
  ["Sharpe", ({ metrics }) => ratio(metrics.sharpe)],
  ["Fitness", ({ metrics }) => ratio(metrics.fitness)],
  ["Returns", ({ metrics }) => percent(metrics.returns)],
  ["Turnover", ({ metrics }) => percent(metrics.turnover)],
  ["Drawdown", ({ metrics }) => percent(metrics.drawdown)],
  ["Margin", ({ metrics }) => basisPoints(metrics.margin)],
  ["Long", ({ long_count }) => whole(long_count)],
  ["Short", ({ short_count }) => whole(short_count)],
];

export function Years({ years }: { years: BacktestYear[] }) {
  return (
    <table className={`${styles.table} ${styles.years}`}>
      <caption>Year by year</caption>
      <thead>
        <tr>
          <th>Year</th>
          {COLUMNS.map(([name]) => (
            <th key={name}>{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {years.map((year) => (
          <tr key={year.year}>
            <th scope="row">{year.year}</th>
            {COLUMNS.map(([name, text]) => (
              <td key={name}>{text(year)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
