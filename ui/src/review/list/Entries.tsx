// The list's entries. Headings are hidden from screen readers, since each edit names its own row.

import { Check, TriangleAlert } from "lucide-react";
import type { MouseEventHandler } from "react";
import type { EditView } from "../../backend";
import { ColumnName } from "../../ui/ColumnName";
import { number } from "../../ui/format";
import { Plain } from "../../ui/Plain";
import { Preview } from "../diff/Preview";
import { EvidenceIcon } from "../evidence/EvidencePanel";
import { EditMark } from "../StateMark";
import { isIn, type View } from "../views";
import { warningsOf } from "../warnings";
import styles from "./Entries.module.css";
import type { Entry } from "./layout";

export const optionId = (id: number) => `edit-${id}`;

const PARTS = { attention: "Needs attention", others: "Everything else", arrivals: "Just arrived" };

export function Heading({ entry }: { entry: Exclude<Entry, { kind: "row" | "edit" }> }) {
  return (
    <div
      className={entry.kind === "group" ? styles.group : styles.part}
      data-part={entry.kind}
      aria-hidden
    >
      <span>{entry.kind === "group" ? <Plain text={entry.name} /> : PARTS[entry.kind]}</span>
    </div>
  );
}

type Pickable = { picked: boolean; onClick: MouseEventHandler };

export function RowEntry({ row, picked, onClick }: { row: Entry & { kind: "row" } } & Pickable) {
  return (
    <div className={styles.row} aria-hidden onClick={onClick}>
      <Tick on={picked} />
      <strong>
        <Plain text={row.label} />
      </strong>
      {row.isNew && <span className={styles.new}>New</span>}
      <span className={styles.name}>
        <Plain text={row.title ?? ""} />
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

export function EditEntry({ edit, view, position, current, selected, picked, onClick }: EditProps) {
  const left = !isIn(view, edit);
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
        <Plain text={`${edit.group} ${edit.new_row === null ? "" : "new "}${edit.label} `} />
      </span>
      <span className={styles.column}>
        <ColumnName name={edit.column} />
      </span>
      <Preview edit={edit} />
      {warningsOf(edit).length > 0 && (
        <TriangleAlert size={13} className={styles.warning} role="img" aria-label="Has a warning" />
      )}
      <EvidenceIcon edit={edit} />
      {(left || view.states.length > 1) && <EditMark edit={edit} />}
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
