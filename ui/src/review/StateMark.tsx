import type { State } from "../backend";
import { Mark } from "../ui/Mark";
import { STATES } from "./views";

type Props = { state: State; word?: string; filled?: boolean };

export function StateMark({ state, word, filled }: Props) {
  return <Mark {...STATES[state]} word={word ?? STATES[state].word} filled={filled} />;
}
