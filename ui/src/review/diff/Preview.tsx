import type { CellValue, EditView } from "../../backend";
import { useReferents } from "../../rows/useReferents";
import { Plain } from "../../ui/Plain";
import { textOf } from "./change";
import styles from "./Preview.module.css";

const LONGEST = 120;

/** An edit's new value, cut to one line. */
export function Preview({ edit }: { edit: EditView }) {
  const text = oneLine(useReferents(edit.table, edit.column, edit.rule)(edit.after));
  if (text === "") return <em className={styles.cleared}>Cleared</em>;
  return (
    <code className={styles.preview}>
      {edit.kind === "append" && "+ "}
      <Plain text={text} />
    </code>
  );
}

/** A value in a table, with more of it in the tooltip. */
export function CellText({ value }: { value: CellValue }) {
  const text = oneLine(value);
  if (text === "") return <span className={styles.none}>{value === null ? "–" : "empty"}</span>;
  return (
    <code title={textOf(value).slice(0, 20 * LONGEST)}>
      <Plain text={text} />
    </code>
  );
}

function oneLine(value: CellValue): string {
  const text = textOf(value);
  return (text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text).replace(/\r?\n/g, " ⏎ ");
}
