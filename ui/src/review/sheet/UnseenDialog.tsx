import type { EditView } from "../../backend";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { count, number } from "../../ui/format";

type Props = {
  included: EditView[];
  /** Those of them that have been on screen. */
  seen: EditView[];
  onApprove: (edits: EditView[]) => void;
  onClose: () => void;
};

/** Asked before the sheet approves values that were never on screen. */
export function UnseenDialog({ included, seen, onApprove, onClose }: Props) {
  const buttons = (
    <>
      <Button look="primary" onPress={onClose}>
        Keep looking
      </Button>
      {seen.length > 0 && (
        <Button onPress={() => onApprove(seen)}>Approve only {number(seen.length)}</Button>
      )}
      <Button onPress={() => onApprove(included)}>Approve all {number(included.length)}</Button>
    </>
  );
  const title = `You have not scrolled to ${count(included.length - seen.length, "value")} yet`;
  return (
    <Dialog {...{ title, buttons, onClose }}>
      <p>
        You have seen {number(seen.length)} of the {count(included.length, "ticked value")}. Any
        that you do not approve now will stay under To review.
      </p>
    </Dialog>
  );
}
