import { CircleCheck, CircleX } from "lucide-react";
import type { ReactNode } from "react";
import type { HoldOutResult, SearchFinalist, UnseenTest } from "../backend";
import { COLOURS, Swatch } from "../charts/LineChart";
import { Quiet } from "../ui/Facts";
import { Mark } from "../ui/Mark";
import { Section, Table } from "../ui/Page";
import { percent, ratio } from "../workbench/words";
import styles from "./Signals.module.css";
import { Wrapping } from "./Wrapping";
import { confidence, pValue } from "./words";

type Props = {
  finalists: SearchFinalist[];
  holdOut: HoldOutResult[];
  /** Its index. */
  chosen: number;
  onChoose: (index: number) => void;
  tools: ReactNode;
};

export function Finalists({ finalists, holdOut, chosen, onChoose, tools }: Props) {
  const columns = ["No.", "Expression", "Turnover", "Sharpe", "Beats luck", "Held-back Sharpe"];
  if (holdOut.length > 0) columns.push("Hold-out Sharpe");
  return (
    <Section
      title="Finalists"
      tools={
        <>
          <Quiet>Choose one to see how it holds up</Quiet>
          {tools}
        </>
      }
    >
      <div className={`${styles.figures} ${styles.finalists}`}>
        <Table columns={[...columns, "Test"]}>
          {finalists.map((finalist, i) => (
            <tr
              key={finalist.trial}
              className={styles.finalist}
              data-chosen={i === chosen || undefined}
            >
              <td>
                {i + 1} <Swatch colour={i % COLOURS} />
              </td>
              <td data-wraps>
                <button type="button" aria-pressed={i === chosen} onClick={() => onChoose(i)}>
                  <Wrapping expression={finalist.expression} />
                </button>
              </td>
              <td>{percent(finalist.metrics.turnover)}</td>
              <td>{ratio(finalist.metrics.sharpe)}</td>
              <td
                title={`This is the deflated Sharpe. With the corrected count of trials, it would be ${confidence(finalist.corrected_deflated_sharpe)}.`}
              >
                {confidence(finalist.deflated_sharpe)}
              </td>
              <Unseen test={finalist.held_back} />
              {holdOut.length > 0 && (
                <Unseen test={holdOut.find((one) => one.finalist === i + 1)} />
              )}
              <td>
                {finalist.passes ? (
                  <Mark word="Passes" tone="good" icon={CircleCheck} />
                ) : (
                  <Mark word="Fails" tone="quiet" icon={CircleX} />
                )}
              </td>
            </tr>
          ))}
        </Table>
      </div>
      <p className={styles.legend}>
        “Beats luck” is the confidence, from 0 to 1, that a finalist is better than the luckiest
        trial. The held-back days are those that the search never saw, and p is the chance that a
        worthless signal would do as well on them.
      </p>
    </Section>
  );
}

function Unseen({ test }: { test?: UnseenTest }) {
  if (!test) {
    return (
      <td>
        <Quiet>Not tested</Quiet>
      </td>
    );
  }
  return (
    <td>
      {ratio(test.metrics.sharpe)}{" "}
      <span className={styles.p}>
        <Quiet>(p {pValue(test.p)})</Quiet>
      </span>
    </td>
  );
}
