import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import styles from "./Empty.module.css";
import type { Tone } from "./Notice";

type Props = { icon: LucideIcon; tone?: Tone; title: string; text: string; children?: ReactNode };

/** A screen with nothing to list, which says why and what to do next. */
export function Empty({ icon: Icon, tone = "quiet", title, text, children }: Props) {
  return (
    <div className={styles.empty}>
      <div className={styles.icon} data-tone={tone}>
        <Icon size={22} strokeWidth={1.75} />
      </div>
      <h2>{title}</h2>
      <p className={styles.text}>{text}</p>
      {children}
    </div>
  );
}
