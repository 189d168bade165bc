// The list's rows. Headings are hidden from screen readers, since each edit names its own fund.

import { Check, TriangleAlert } from "lucide-react";
import type { MouseEventHandler } from "react";
import type { EditView } from "../../backend";
import { number } from "../../ui/format";
import { Plain } from "../../ui/Plain";
import { Preview } from "../diff/Preview";
import { EvidenceIcon } from "../evidence/EvidencePanel";
import { StateMark } from "../StateMark";
import type { View } from "../views";
import { warningsOf } from "../warnings";
import type { Row } from "./layout";
import styles from "./Rows.module.css";

export const optionId = (id: number) => `edit-${id}`;

const PARTS = { attention: "Needs attention", others: "Everything else", arrivals: "Just arrived" };

export function Heading({ row }: { row: Exclude<Row, { kind: "fund" | "edit" }> }) {
  return (
    <div
      className={row.kind === "provider" ? styles.provider : styles.part}
      data-part={row.kind}
      aria-hidden
    >
      <span>{row.kind === "provider" ? <Plain text={row.name} /> : PARTS[row.kind]}</span>
    </div>
  );
}

type Pickable = { picked: boolean; onClick: MouseEventHandler };

export function FundRow({ row, picked, onClick }: { row: Row & { kind: "fund" } } & Pickable) {
  return (
    <div className={styles.fund} aria-hidden onClick={onClick}>
      <Tick on={picked} />
      <strong>
        <Plain text={row.label} />
      </strong>
      <span className={styles.name}>
        <Plain text={row.name ?? ""} />
      </span>
      <span className={styles.count}>{number(row.ids.length)}</span>
    </div>
  );
}

type EditProps = Pickable & {
  edit: EditView;
  view: View;
  position: [at: number, of: number];
  current: boolean;
  selected: boolean;
};

export function EditRow({ edit, view, position, current, selected, picked, onClick }: EditProps) {
  const left = !view.states.includes(edit.state);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list holds the focus and takes the keys.
    <div
      id={optionId(edit.id)}
      className={styles.edit}
      role="option"
      aria-selected={selected}
      aria-posinset={position[0]}
      aria-setsize={position[1]}
      data-current={current || undefined}
      data-rating={edit.rating}
      data-left={left || undefined}
      onClick={onClick}
    >
      <Tick on={picked} />
      <span className="visually-hidden">
        <Plain text={`${edit.group} ${edit.label} `} />
      </span>
      <span className={styles.column}>{edit.column}</span>
      <Preview edit={edit} />
      {warningsOf(edit).length > 0 && (
        <TriangleAlert size={13} className={styles.warning} role="img" aria-label="Has a warning" />
      )}
      <EvidenceIcon edit={edit} />
      {(left || view.states.length > 1) && <StateMark state={edit.state} />}
    </div>
  );
}

export function Tick({ on }: { on: boolean }) {
  return (
    <span className={styles.tick} data-tick={on}>
      <Check size={13} strokeWidth={3} />
    </span>
  );
}
