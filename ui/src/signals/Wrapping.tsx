import { Plain } from "../ui/Plain";
import styles from "./Signals.module.css";

/** An expression whose lines end only at its spaces, so that no minus is parted from what it negates. */
export function Wrapping({ expression }: { expression: string }) {
  return (
    <code className={styles.wrapping}>
      {expression.match(/\S+\s*/g)?.map((piece, i) => (
        <span key={i}>
          <Plain text={piece} />
        </span>
      ))}
    </code>
  );
}
