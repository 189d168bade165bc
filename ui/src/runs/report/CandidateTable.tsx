import { useMemo, useState } from "react";
import type { CandidateView } from "../../backend";
import { Button } from "../../ui/Button";
import { Quiet } from "../../ui/Facts";
import { number } from "../../ui/format";
import { Mark } from "../../ui/Mark";
import { Link } from "../../ui/Page";
import { Plain } from "../../ui/Plain";
import { CANDIDATES, percent, ratio } from "../looks";
import styles from "./CandidateTable.module.css";
import { after, COLUMNS, type Order, sorted } from "./order";

const MORE = 250;

type Props = {
  candidates: CandidateView[];
  order: Order;
  atFirst: number;
  onOpen: (id: string) => void;
};

export function CandidateTable({ candidates, order: first, atFirst, onOpen }: Props) {
  const [order, setOrder] = useState(first);
  const [limit, setLimit] = useState(atFirst);
  const rows = useMemo(() => sorted(candidates, order), [candidates, order]);
  if (rows.length === 0) return <p className={styles.none}>None.</p>;
  const direction = order.down ? "descending" : "ascending";
  return (
    <>
      <table className={styles.table}>
        <thead>
          <tr>
            {(Object.keys(COLUMNS) as Order["by"][]).map((name) => (
              <th key={name} aria-sort={name === order.by ? direction : undefined}>
                <button type="button" onClick={() => setOrder(after(order, name))}>
                  {name}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, limit).map((one) => (
            <CandidateRow key={one.id} candidate={one} why={one.fate} onOpen={onOpen} />
          ))}
        </tbody>
      </table>
      <More left={rows.length - limit} onPress={() => setLimit(limit + MORE)} />
    </>
  );
}

type RowProps = {
  candidate: CandidateView;
  why: string;
  depth?: number;
  onOpen: (id: string) => void;
};

export function CandidateRow({ candidate: one, why, depth = 0, onOpen }: RowProps) {
  return (
    <tr>
      <td>{one.number}</td>
      <td>
        {depth > 0 && <span className={styles.branch}>{"  ".repeat(depth - 1)}└ </span>}
        <Link onPress={() => onOpen(one.id)}>
          <code>
            <Plain text={one.expression.slice(0, 200) || "(empty)"} />
          </code>
        </Link>
      </td>
      <td>{ratio(one.metrics?.sharpe)}</td>
      <td>{ratio(one.metrics?.fitness)}</td>
      <td>{percent(one.metrics?.turnover)}</td>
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
