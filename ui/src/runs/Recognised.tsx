import type { ListCheck, ResultOrigin } from "../backend";
import { Quiet } from "../ui/Facts";
import { Tick } from "../ui/Form";
import { count, number, shortTime } from "../ui/format";
import { Plain } from "../ui/Plain";
import { ratio } from "../workbench/words";
import styles from "./Recognised.module.css";

export const originInWords = ({ place, at }: ResultOrigin) => `${place}, ${shortTime(at)}`;

type Props = { check: ListCheck; reuse: boolean; onChange: (reuse: boolean) => void };

/** The entries of a list that have been simulated before, and the choice of what to do about them. */
export function Recognised({ check: { known, simulations, recognised }, reuse, onChange }: Props) {
  return (
    <div className={styles.recognised}>
      <Tick
        label={`Reuse ${count(known, "earlier result")}, which saves ${number(known)} of ${count(simulations, "simulation")}`}
        value={reuse}
        onChange={onChange}
      />
      <ul aria-label="Tested before" tabIndex={recognised.length > 4 ? 0 : undefined}>
        {recognised.map(({ expression, sharpe, origin }, i) => (
          <li key={i}>
            <code>
              <Plain text={expression.slice(0, 200)} />
            </code>
            <Quiet>
              <Plain text={`Sharpe ${ratio(sharpe)} · from ${originInWords(origin)}`} />
            </Quiet>
          </li>
        ))}
        {known > recognised.length && <li>and {number(known - recognised.length)} more</li>}
      </ul>
    </div>
  );
}
