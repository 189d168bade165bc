// A list to choose from, beside what is chosen.

import type { ReactNode } from "react";
import styles from "./Panes.module.css";

export function Panes({
  label,
  list,
  narrow,
  children,
}: {
  label: string;
  list: ReactNode;
  narrow?: boolean;
  children: ReactNode;
}) {
  return (
    <div className={styles.panes} data-narrow={narrow || undefined}>
      <section className={styles.list} aria-label={label}>
        {list}
      </section>
      {children}
    </div>
  );
}

type ChoiceProps = { current: boolean; onPress: () => void; children: ReactNode };

/** Its children fill two columns, and those on the right keep to the right. */
export function Choice({ current, onPress, children }: ChoiceProps) {
  return (
    <button type="button" className={styles.choice} aria-current={current} onClick={onPress}>
      {children}
    </button>
  );
}

export function Group({ title, children }: { title: ReactNode; children: ReactNode }) {
  return (
    <div>
      <p className={styles.group}>{title}</p>
      {children}
    </div>
  );
}
