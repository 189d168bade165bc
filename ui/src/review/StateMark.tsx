import type { State } from "../backend";
import styles from "./StateMark.module.css";
import { STATES } from "./views";

/** An edit's state, as an icon and a word. */
export function StateMark({
  state,
  word,
  filled,
}: {
  state: State;
  word?: string;
  filled?: boolean;
}) {
  const { tone, icon: Icon } = STATES[state];
  return (
    <span className={styles.mark} data-tone={tone} data-filled={filled || undefined}>
      <Icon size={13} />
      {word ?? STATES[state].word}
    </span>
  );
}
