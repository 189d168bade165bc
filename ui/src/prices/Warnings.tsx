import { Info, TriangleAlert } from "lucide-react";
import type { PriceWarning } from "../backend";
import { number } from "../ui/format";
import { Plain } from "../ui/Plain";
import styles from "./Prices.module.css";
import { IS_SERIOUS } from "./words";

/** What an import found. Each opens to its first cases. */
export function Warnings({ warnings }: { warnings: PriceWarning[] }) {
  return (
    <div className={styles.warnings}>
      {warnings.length === 0 && <p>Nothing looks wrong.</p>}
      {warnings.map(({ kind, count, message, examples }) => {
        const isSerious = IS_SERIOUS[kind] || undefined;
        const line = (
          <>
            {isSerious ? (
              <TriangleAlert size={15} role="img" aria-label="Warning" />
            ) : (
              <Info size={15} role="img" aria-label="Note" />
            )}
            <span>
              <Plain text={message} />
            </span>
          </>
        );
        return examples.length === 0 ? (
          <p key={message} className={styles.warning} data-serious={isSerious}>
            {line}
          </p>
        ) : (
          <details key={message}>
            <summary className={styles.warning} data-serious={isSerious}>
              {line}
              <span className={styles.show} />
            </summary>
            <ul className={styles.examples}>
              {examples.map((example, place) => (
                <li key={place}>
                  <Plain text={example} />
                </li>
              ))}
              {count > examples.length && <li>and {number(count - examples.length)} more</li>}
            </ul>
          </details>
        );
      })}
    </div>
  );
}
