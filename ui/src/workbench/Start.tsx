import { ChartLine } from "lucide-react";
import type { BacktestSet } from "../backend";
import { Empty } from "../ui/Empty";
import { count } from "../ui/format";
import styles from "./Workbench.module.css";

/** Each with the field or group that it needs beside the close. */
const EXAMPLES = [
  ["rank(-ts_delta(close, 5))", "Last week’s losers recover", "close"],
  ["-ts_corr(rank(close), rank(volume), 10)", "Price and volume move apart", "volume"],
  ["group_rank(-ts_sum(returns, 20), sector)", "A sector’s laggards catch up", "sector"],
] as const;

/** What stands in the result's place before the first try. */
export function Start({ set, onTry }: { set: BacktestSet; onTry: (expression: string) => void }) {
  const names = [...set.fields, ...set.groups];
  return (
    <Empty
      icon={ChartLine}
      title="Test an idea"
      text={`An expression scores ${count(set.symbols, set.synthetic ? "made-up stock" : "stock")} each day. The backtest buys the stocks with high scores and sells those with low ones. Type your own above, or press an example.`}
    >
      <ul className={styles.examples} aria-label="Examples">
        {EXAMPLES.filter(([, , needs]) => names.includes(needs)).map(([expression, idea]) => (
          <li key={expression}>
            <button type="button" onClick={() => onTry(expression)}>
              {idea}
              <code>{expression}</code>
            </button>
          </li>
        ))}
      </ul>
    </Empty>
  );
}
