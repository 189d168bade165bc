import type { EditView } from "../../backend";
import { Plain } from "../../ui/Plain";
import { textOf } from "./change";
import styles from "./Preview.module.css";

const LONGEST = 120;

/** An edit's new value, cut to one line. */
export function Preview({ edit }: { edit: EditView }) {
  const text = textOf(edit.after).slice(0, LONGEST).replace(/\r?\n/g, " ⏎ ");
  if (text === "") return <em className={styles.cleared}>Cleared</em>;
  return (
    <code className={styles.preview}>
      {edit.kind === "append" && "+ "}
      <Plain text={text} />
    </code>
  );
}
