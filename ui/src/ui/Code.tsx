import styles from "./Code.module.css";
import { Plain } from "./Plain";

/** Text that is shown exactly, in a box that scrolls if it must. */
export function Code({ text, label }: { text: string; label: string }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it
    <section className={styles.code} aria-label={label} tabIndex={0}>
      <code>
        <Plain text={text} />
      </code>
    </section>
  );
}
