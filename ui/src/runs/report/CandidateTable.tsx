import { useState } from "react";
import {
  backend,
  type CandidateColumn,
  type CandidateGroup,
  type CandidateId,
  type CandidateRow,
  type RunId,
} from "../../backend";
import { Button } from "../../ui/Button";
import { Quiet } from "../../ui/Facts";
import { number } from "../../ui/format";
import { Mark } from "../../ui/Mark";
import { ProblemNotice } from "../../ui/Notice";
import { Link, Loading } from "../../ui/Page";
import { Plain } from "../../ui/Plain";
import { percent, ratio } from "../../workbench/words";
import { CANDIDATES } from "../looks";
import styles from "./CandidateTable.module.css";
import { after, COLUMNS, type Order } from "./order";
import { usePages } from "./usePages";

type Props = {
  run: RunId;
  group: CandidateGroup;
  text?: string;
  order: Order;
  atFirst: number;
  /** What to say when there is no such candidate. */
  none: string;
  onOpen: (id: CandidateId) => void;
};

export function CandidateTable({
  run,
  group,
  text = "",
  order: first,
  atFirst,
  none,
  onOpen,
}: Props) {
  const [order, setOrder] = useState(first);
  const query = { group, text, ...order };
  const { rows, left, showMore, problem } = usePages({
    queryKey: ["report", run, "candidates", query, atFirst],
    atFirst,
    read: (range) => backend.candidatePage(run, query, range),
    idOf: (row) => row.id,
  });
  if (problem) return <ProblemNotice problem={problem} />;
  if (!rows) return <Loading what="the candidates" />;
  if (rows.length === 0) return <p className={styles.none}>{none}</p>;
  const direction = order.descending ? "descending" : "ascending";
  return (
    <>
      <table className={styles.table}>
        <thead>
          <tr>
            {(Object.keys(COLUMNS) as CandidateColumn[]).map((name) => (
              <th key={name} aria-sort={name === order.by ? direction : undefined}>
                <button type="button" onClick={() => setOrder(after(order, name))}>
                  {COLUMNS[name]}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((one) => (
            <CandidateLine key={one.id} candidate={one} why={one.fate} onOpen={onOpen} />
          ))}
        </tbody>
      </table>
      <More left={left} onPress={showMore} />
    </>
  );
}

type RowProps = {
  candidate: CandidateRow;
  why: string;
  depth?: number;
  onOpen: (id: CandidateId) => void;
};

export function CandidateLine({ candidate: one, why, depth = 0, onOpen }: RowProps) {
  const notes = [one.settings_in_words, one.is_reused && "reused"].filter(Boolean).join(" · ");
  return (
    <tr>
      <td>{one.number}</td>
      <td title={`${one.expression}\n${notes}`.trim()}>
        <Link onPress={() => onOpen(one.id)}>
          {depth > 0 && (
            <span aria-hidden className={styles.branch}>
              {"  ".repeat(depth - 1)}└{" "}
            </span>
          )}
          <code>
            <Plain text={one.expression || "(empty)"} />
          </code>
          {notes && (
            <span className={styles.notes}>
              <Plain text={notes} />
            </span>
          )}
        </Link>
      </td>
      <td>{ratio(one.sharpe)}</td>
      <td>{ratio(one.fitness)}</td>
      <td>{percent(one.turnover)}</td>
      <td>
        <Mark {...CANDIDATES[one.state]} />
      </td>
      <td title={why}>
        <Quiet>
          <Plain text={why} />
        </Quiet>
      </td>
    </tr>
  );
}

export function More({ left, onPress }: { left: number; onPress: () => void }) {
  return (
    left > 0 && (
      <div className={styles.more}>
        <Button small onPress={onPress}>
          Show more ({number(left)} left)
        </Button>
      </div>
    )
  );
}
