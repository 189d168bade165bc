import { FlaskConical, History, Laptop } from "lucide-react";
import type { BacktestSet, TrialReport } from "../../backend";
import { count } from "../../ui/format";
import { Mark } from "../../ui/Mark";
import { Notice } from "../../ui/Notice";
import { Plain } from "../../ui/Plain";
import { FILLS, oneLine, ratio, USUAL_SETTINGS, unusualSettings } from "../words";
import styles from "./Result.module.css";

/** Whose result this is, and what it rests on. The editor may hold something else by now. */
export function Heading({ set, report }: { set: BacktestSet; report: TrialReport }) {
  const { expression, version, settings } = report.trial;
  const { dates, metrics } = report.backtest;
  const facts = [
    report.prices,
    `${dates[0]} to ${dates.at(-1)}`,
    `filled at the ${FILLS[settings.fill].toLowerCase()}`,
    ...unusualSettings({ ...settings, fill: USUAL_SETTINGS.fill, from: "", to: "" }),
    set.openings > 0 && `hold-out opened ${count(set.openings, "time")}`,
  ];
  return (
    <header className={styles.heading}>
      <h2 title={expression.slice(0, 1000)}>
        <code>
          <Plain text={oneLine(expression)} />
        </code>
      </h2>
      <p>
        <Mark filled word="Local result" tone="quiet" icon={Laptop} />
        {report.synthetic && (
          <Mark filled word="Synthetic prices" tone="warn" icon={FlaskConical} />
        )}
        {version !== set.version && (
          <Mark filled word="Older version of the prices" tone="warn" icon={History} />
        )}
        <span className={styles.quiet}>
          <Plain text={facts.filter(Boolean).join(" · ")} />
        </span>
      </p>
      {set.trials > 1 && (
        <p className={styles.quiet}>
          By luck alone, the best of this set’s {count(set.trials, "trial")} would have a Sharpe of
          about {ratio(set.luck_sharpe)}.
        </p>
      )}
      {metrics.fitness === null && (
        <Notice
          tone="warn"
          title="This signal never trades"
          detail="On every day, the expression gives every stock the same score, or no score at all."
        />
      )}
    </header>
  );
}
