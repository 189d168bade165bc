import { Check, Pencil, Undo2, X } from "lucide-react";
import type { EditView } from "../../backend";
import { Button } from "../../ui/Button";
import { count } from "../../ui/format";
import { type Choice, eligible, isOneNewRow } from "../choices";
import styles from "./Detail.module.css";

type Props = {
  edits: EditView[];
  onChoose: (choice: Choice, edits: EditView[]) => void;
  onCorrect?: () => void;
};

/** The choices open for what is selected. A button for several edits says how many it takes. */
export function Actions({ edits, onChoose, onCorrect }: Props) {
  const can = (choice: Choice) => eligible(choice, edits).length > 0;
  const offer = (choice: Choice, verb: string, among = edits) => {
    const taken = eligible(choice, among);
    return {
      onPress: () => onChoose(choice, taken),
      children: edits.length > 1 ? `${verb} ${count(taken.length, "edit")}` : verb,
    };
  };
  const newRow = isOneNewRow(edits) && `the new ${edits[0]?.noun}`;
  const decides = (choice: Choice, verb: string) =>
    newRow ? { ...offer(choice, verb), children: `${verb} ${newRow}` } : offer(choice, verb);
  const conflicts = edits.filter(({ state }) => state === "conflict");
  const open = can("approve") || conflicts.length > 0;
  const undoable = eligible("undo", edits);
  const recallable = undoable.filter((edit) => !edit.has_left);

  const correct = onCorrect && (
    <Button icon={Pencil} shortcut="correct" onPress={onCorrect}>
      Correct
    </Button>
  );

  // A conflict's buttons stand apart from Approve, so that a click meant for one cannot hit the other.
  if (conflicts.length > 0 && !can("approve")) {
    const forEach = edits.length > 1 ? " for" : "";
    return (
      <div className={styles.actions} data-conflict>
        {can("keepOurs") && (
          <Button shortcut="keepOurs" {...offer("keepOurs", `Keep ours${forEach}`)} />
        )}
        {can("takeTheirs") && (
          <Button shortcut="takeTheirs" {...offer("takeTheirs", `Take theirs${forEach}`)} />
        )}
        {correct}
      </div>
    );
  }
  return (
    <div className={styles.actions}>
      {!open && recallable.length > 0 && (
        <Button
          icon={Undo2}
          {...offer("undo", edits.length > 1 ? "Reopen" : "Back to review", recallable)}
        />
      )}
      {!open && recallable.length === 0 && undoable.length > 0 && (
        <Button
          icon={Undo2}
          {...offer("undo", edits.length > 1 ? "Propose reversing" : "Propose the reverse")}
        />
      )}
      {correct}
      {can("reject") && <Button icon={X} shortcut="reject" {...decides("reject", "Reject")} />}
      {can("approve") && (
        <Button look="primary" icon={Check} shortcut="approve" {...decides("approve", "Approve")} />
      )}
    </div>
  );
}
