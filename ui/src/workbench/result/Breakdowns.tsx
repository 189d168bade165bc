import { CircleCheck, CircleX } from "lucide-react";
import type { Backtest, LocalCheck, LocalCheckName } from "../../backend";
import { Bars } from "../../charts/Bars";
import { Mark } from "../../ui/Mark";
import { percent, ratio } from "../words";
import styles from "./Result.module.css";

const FIFTHS = ["Lowest scores", "Second", "Middle", "Fourth", "Highest scores"];

const CHECKS: Record<LocalCheckName, [string, typeof ratio]> = {
  LOW_SHARPE: ["Sharpe above", ratio],
  LOW_FITNESS: ["Fitness above", ratio],
  LOW_TURNOVER: ["Turnover above", percent],
  HIGH_TURNOVER: ["Turnover below", percent],
  CONCENTRATED_WEIGHT: ["Largest holding below", percent],
  LOW_SUB_UNIVERSE_SHARPE: ["Sharpe of the most traded third above", ratio],
};

export function Breakdowns({ backtest }: { backtest: Backtest }) {
  const { quintiles, sectors, sharpe_after_costs, checks } = backtest;
  return (
    <div className={styles.breakdowns}>
      <div>
        <Bars
          title="Returns by quintile"
          about="A year’s return from holding each fifth of the stocks"
          bars={FIFTHS.map((label, i) => ({ label, value: quintiles[i] ?? null }))}
          format={percent}
        />
        {sectors.length > 0 ? (
          <Bars
            title="Returns by sector"
            about="Each sector’s part of the returns, before costs"
            bars={sectors
              .map(({ sector, returns }) => ({ label: sector, value: returns }))
              .sort((a, b) => (b.value ?? 0) - (a.value ?? 0))}
            format={percent}
          />
        ) : (
          <p className={styles.quiet}>
            These prices have no sectors. To see the returns by sector, add a file of sectors under
            Prices.
          </p>
        )}
      </div>
      <div>
        <Bars
          title="Sharpe after costs"
          about="If each trade cost this much"
          bars={sharpe_after_costs.map(({ cost_bps, sharpe }) => ({
            label: `${cost_bps} bps`,
            value: sharpe,
          }))}
          format={ratio}
        />
        <Checks checks={checks} />
      </div>
    </div>
  );
}

function Checks({ checks }: { checks: LocalCheck[] }) {
  return (
    <table className={styles.table}>
      <caption>
        Local checks
        <span className={styles.quiet}>BRAIN’s published limits, applied to this result</span>
      </caption>
      <tbody>
        {checks.map(({ name, passed, value, limit }) => {
          const [words, format] = CHECKS[name];
          return (
            <tr key={name}>
              <th scope="row">
                {words} {format(limit)}
              </th>
              <td>{format(value)}</td>
              <td>
                {passed ? (
                  <Mark word="Pass" tone="good" icon={CircleCheck} />
                ) : (
                  <Mark word="Fail" tone="bad" icon={CircleX} />
                )}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
