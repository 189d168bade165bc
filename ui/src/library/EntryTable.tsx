import { Star } from "lucide-react";
import { backend, type LibraryColumn, type LibraryEntry } from "../backend";
import { useAction } from "../backend/useAction";
import { phrasesInWords } from "../runs/looks";
import { Quiet } from "../ui/Facts";
import { ProblemNotice } from "../ui/Notice";
import { Link } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { Time } from "../ui/Time";
import { percent, ratio } from "../workbench/words";
import styles from "./EntryTable.module.css";
import type { Order } from "./filters";

const RESULTS = { brain: "BRAIN", local: "Local", replay: "Replayed" };

export const resultsOf = ({ results, synthetic }: LibraryEntry) =>
  RESULTS[results] + (synthetic ? ", synthetic" : "");

type Props = {
  rows: LibraryEntry[];
  order: Order;
  onOrder: (order: Order) => void;
  onOpen: (key: string) => void;
};

export function EntryTable({ rows, order, onOrder, onOpen }: Props) {
  const star = useAction((one: LibraryEntry) =>
    backend.starExpression(one.expression, !one.starred),
  );
  const heading = (by: LibraryColumn, name: string, descending: boolean) => (
    <th aria-sort={by === order.by ? (order.descending ? "descending" : "ascending") : undefined}>
      <button
        type="button"
        onClick={() =>
          onOrder({ by, descending: by === order.by ? !order.descending : descending })
        }
      >
        {name}
      </button>
    </th>
  );
  return (
    <>
      {star.problem && <ProblemNotice problem={star.problem} onDismiss={star.dismiss} />}
      <table className={styles.table}>
        <thead>
          <tr>
            <th>
              <span className="visually-hidden">Star</span>
            </th>
            {heading("expression", "Expression", false)}
            {heading("sharpe", "Sharpe", true)}
            {heading("fitness", "Fitness", true)}
            {heading("turnover", "Turnover", false)}
            <th>Source</th>
            {heading("at", "Tried", true)}
          </tr>
        </thead>
        <tbody>
          {rows.map((one) => (
            <tr key={one.key}>
              <td>
                <button
                  type="button"
                  className={styles.star}
                  aria-label="Star"
                  aria-pressed={one.starred}
                  onClick={() => star.run(one)}
                >
                  <Star size={14} />
                </button>
              </td>
              <td>
                <Link onPress={() => onOpen(one.key)}>
                  <code>
                    <Plain text={one.expression.slice(0, 200)} />
                  </code>
                </Link>
                <small>
                  <Plain text={one.note || shapeOf(one)} />
                </small>
              </td>
              <td>{ratio(one.sharpe)}</td>
              <td>{ratio(one.fitness)}</td>
              <td>{percent(one.turnover)}</td>
              <td title={one.data}>
                <Plain text={`${resultsOf(one)} · ${one.place}`} />
                <small>
                  <Plain text={one.data} />
                </small>
              </td>
              <td>
                <Quiet>
                  <Time at={one.at} />
                </Quiet>
                {one.reused_from && <small>Reused</small>}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

/** The settings that are swept most often. */
const shapeOf = ({ settings_in_words }: LibraryEntry) =>
  phrasesInWords(
    settings_in_words.filter(([name]) => ["neutralization", "decay", "truncation"].includes(name)),
  );
