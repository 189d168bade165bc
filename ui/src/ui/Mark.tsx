import type { LucideIcon } from "lucide-react";
import styles from "./Mark.module.css";
import type { Tone } from "./Notice";

export type Look = { word: string; tone: Tone; icon: LucideIcon };

/** A state as an icon and a word, so that colour is never the only signal. */
export function Mark({ word, tone, icon: Icon, filled }: Look & { filled?: boolean }) {
  return (
    <span className={styles.mark} data-tone={tone} data-filled={filled || undefined}>
      <Icon size={13} />
      {word}
    </span>
  );
}
