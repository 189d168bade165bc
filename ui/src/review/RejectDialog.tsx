import { useState } from "react";
import type { EditView } from "../backend";
import { useIsInTeam } from "../team/queries";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { nameOf } from "./choices";

type Props = { edits: EditView[]; onDone: (reason: string | null) => void };

export function RejectDialog({ edits, onDone }: Props) {
  const [reason, setReason] = useState("");
  const isInTeam = useIsInTeam();
  return (
    <Dialog
      title={`Reject ${nameOf(edits)}`}
      onSubmit={() => onDone(reason)}
      onClose={() => onDone(null)}
      buttons={
        <>
          <Button onPress={() => onDone(null)}>Cancel</Button>
          <Button look="primary" type="submit">
            Reject
          </Button>
        </>
      }
    >
      <label>
        Reason (optional)
        <input
          type="text"
          value={reason}
          placeholder="For example: this is the distributing share class"
          onChange={(event) => setReason(event.target.value)}
          // A held R would otherwise type itself into the field that it opened.
          onKeyDown={(event) => event.repeat && reason === "" && event.preventDefault()}
        />
      </label>
      <p>
        {isInTeam
          ? "Your team sees the reason, and this value is rejected on their computers too."
          : "Your assistant can read the reason, and try again."}{" "}
        You can undo a rejection.
      </p>
    </Dialog>
  );
}
