import { Users } from "lucide-react";
import type { EditView, State } from "../backend";
import { Mark } from "../ui/Mark";
import { isAway, STATES } from "./views";

type Props = { state: State; word?: string; filled?: boolean };

export function StateMark({ state, word, filled }: Props) {
  return <Mark {...STATES[state]} word={word ?? STATES[state].word} filled={filled} />;
}

/** An edit's state, unless it is with a colleague and so not this person's to review. */
export function EditMark({ edit, filled }: { edit: EditView; filled?: boolean }) {
  if (!isAway(edit)) return <StateMark state={edit.state} filled={filled} />;
  const word = edit.handling?.is_taken ? "With a colleague" : "Offered";
  return <Mark word={word} tone="quiet" icon={Users} filled={filled} />;
}
