import styles from "./Code.module.css";
import { Plain } from "./Plain";

/** Text that is shown exactly, in a box that scrolls if it must. */
export function Code({ text, label }: { text: string; label: string }) {
  const mayScroll = text.length > 400 || text.split("\n").length > 6;
  return (
    <section className={styles.code} aria-label={label} tabIndex={mayScroll ? 0 : undefined}>
      <code>
        <Plain text={text} />
      </code>
    </section>
  );
}
