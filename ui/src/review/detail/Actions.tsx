import { Check, Pencil, Undo2, Users, X } from "lucide-react";
import type { EditView } from "../../backend";
import { Button } from "../../ui/Button";
import { count } from "../../ui/format";
import { type Choice, canOverride, eligible, isOneNewRow, unhindered } from "../choices";
import styles from "./Detail.module.css";

type Props = {
  edits: EditView[];
  onChoose: (choice: Choice, edits: EditView[]) => void;
  onCorrect?: () => void;
  onSend: () => void;
};

/** The choices open for what is selected. A button for several edits says how many it takes. */
export function Actions({ edits, onChoose, onCorrect, onSend }: Props) {
  const can = (choice: Choice) => unhindered(choice, edits).length > 0;
  const offer = (choice: Choice, verb: string, among = edits) => ({
    onPress: () => onChoose(choice, eligible(choice, among)),
    children:
      edits.length > 1 ? `${verb} ${count(unhindered(choice, among).length, "edit")}` : verb,
  });
  const newRow = isOneNewRow(edits) && `the new ${edits[0]?.noun}`;
  const decides = (choice: Choice, verb: string) =>
    newRow ? { ...offer(choice, verb), children: `${verb} ${newRow}` } : offer(choice, verb);
  const conflicts = edits.filter(({ state }) => state === "conflict");
  const isProposal = eligible("approve", edits).length > 0;
  const open = isProposal || conflicts.length > 0;
  const undoable = eligible("undo", edits);
  const recallable = undoable.filter((edit) => !edit.has_left);

  const correct = onCorrect && (
    <Button icon={Pencil} shortcut="correct" onPress={onCorrect}>
      Correct
    </Button>
  );
  const sendable = edits.filter(({ can }) => can.send);
  const needsColleague = sendable.every(({ obstacle }) => obstacle === "second_approver");
  const send = sendable.length > 0 && (
    <Button
      look={needsColleague ? "primary" : "plain"}
      icon={Users}
      shortcut="send"
      onPress={onSend}
    >
      {edits.length > 1 && !newRow ? `Send ${count(sendable.length, "edit")}` : "Send for approval"}
    </Button>
  );
  const override = (choice: "approve" | "keepOurs", verb: string) =>
    canOverride(choice, edits) && (
      <Button shortcut={choice} onPress={() => onChoose(choice, edits)}>
        {verb} anyway
      </Button>
    );

  // A conflict's buttons stand apart from Approve, so that a click meant for one cannot hit the other.
  if (conflicts.length > 0 && !isProposal) {
    const forEach = edits.length > 1 ? " for" : "";
    return (
      <div className={styles.actions} data-conflict>
        {can("keepOurs") && (
          <Button shortcut="keepOurs" {...offer("keepOurs", `Keep ours${forEach}`)} />
        )}
        {override("keepOurs", "Keep ours")}
        {can("takeTheirs") && (
          <Button shortcut="takeTheirs" {...offer("takeTheirs", `Take theirs${forEach}`)} />
        )}
        {correct}
        {send}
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
      {!needsColleague && send}
      {can("reject") && <Button icon={X} shortcut="reject" {...decides("reject", "Reject")} />}
      {needsColleague && send}
      {override("approve", "Approve")}
      {can("approve") && (
        <Button look="primary" icon={Check} shortcut="approve" {...decides("approve", "Approve")} />
      )}
    </div>
  );
}
