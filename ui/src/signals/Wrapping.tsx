import { Plain } from "../ui/Plain";
import styles from "./Signals.module.css";

/** An expression whose lines end after a space or a bracket, and never after a leading minus. */
export function Wrapping({ expression }: { expression: string }) {
  return (
    <code className={styles.wrapping}>
      {expression.match(/[^\s(]*\(\s*|[^\s(]+\s*/g)?.map((piece, i) => (
        <span key={i}>
          <Plain text={piece} />
        </span>
      ))}
    </code>
  );
}
