import type { ReactNode } from "react";
import styles from "./Tabs.module.css";

/** The parts of one screen. */
export function Tabs({ label, children }: { label: string; children: ReactNode }) {
  return (
    <nav className={styles.tabs} aria-label={label}>
      {children}
    </nav>
  );
}

export type Badge = { note?: string; tone?: "accent" | "warn" };

type Props = Badge & { label: string; current: boolean; onPress: () => void };

export function Tab({ label, note, tone, current, onPress }: Props) {
  return (
    <button type="button" aria-current={current ? "page" : undefined} onClick={onPress}>
      {label}
      {note && <span data-tone={tone}>{note}</span>}
    </button>
  );
}
