import type { ExpressionFinding } from "../backend";
import { Prose } from "../ui/Notice";
import { Plain } from "../ui/Plain";
import styles from "./Finding.module.css";

/** How much of a long line is shown on each side of the fault. */
const CONTEXT = 60;

/** The line at fault, with the place marked, above what is wrong there. */
export function Finding({
  expression,
  finding,
}: {
  expression: string;
  finding: ExpressionFinding;
}) {
  const { severity, line, column, length, message, suggestion } = finding;
  const chars = [...(expression.split("\n")[line - 1] ?? "")];
  const [start, end] = [column - 1, column - 1 + Math.min(length, CONTEXT)];
  const part = (from: number, to: number) => (
    <Plain text={chars.slice(Math.max(from, 0), to).join("")} />
  );
  return (
    <div className={styles.finding} data-tone={severity === "error" ? "bad" : "warn"}>
      <code>
        {part(start - CONTEXT, start)}
        {finding.class !== "INVALID_SETTING" && <mark>{part(start, end)}</mark>}
        {part(end, end + CONTEXT)}
      </code>
      <p>
        {severity === "error" ? "Error" : "Warning"}: <Prose text={message} />
        {suggestion && `. Did you mean ${suggestion}?`}
      </p>
    </div>
  );
}

/** The same, for something that is said of the whole expression. */
export function Remark({ expression, text }: { expression: string; text: string }) {
  return (
    <div className={styles.finding} data-tone="warn">
      <code>
        <Plain text={expression.slice(0, 2 * CONTEXT)} />
      </code>
      <p>{text}</p>
    </div>
  );
}
