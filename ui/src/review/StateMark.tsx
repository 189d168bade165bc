import type { State } from "../backend";
import styles from "./StateMark.module.css";
import { STATES } from "./views";

/** An edit's state, as an icon and a word. */
export function StateMark({ state, filled }: { state: State; filled?: boolean }) {
  const { word, tone, icon: Icon } = STATES[state];
  return (
    <span className={styles.mark} data-tone={tone} data-filled={filled || undefined}>
      <Icon size={13} />
      {word}
    </span>
  );
}
