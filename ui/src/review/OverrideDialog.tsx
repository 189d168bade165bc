import { useState } from "react";
import type { EditView } from "../backend";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Text } from "../ui/Form";
import { Notice } from "../ui/Notice";
import { nameOf } from "./choices";

type Props = { edits: EditView[]; onDone: (reason: string | null) => void };

/** Approving a value that someone in the team has rejected. */
export function OverrideDialog({ edits, onDone }: Props) {
  const [reason, setReason] = useState("");
  const findings = edits.flatMap(({ findings }) => findings);
  const rejections = findings.flatMap(({ code, message }) =>
    code === "rejected_before" ? message : [],
  );
  return (
    <Dialog
      title={`Approve ${nameOf(edits)} anyway?`}
      onSubmit={() => onDone(reason.trim())}
      onClose={() => onDone(null)}
      buttons={
        <>
          <Button onPress={() => onDone(null)}>Cancel</Button>
          <Button look="primary" type="submit" disabled={reason.trim() === ""}>
            Override and approve
          </Button>
        </>
      }
    >
      {[...new Set(rejections)].map((rejection) => (
        <Notice key={rejection} tone="warn" title={rejection} />
      ))}
      <Text
        label="Why is the value right after all?"
        value={reason}
        onChange={setReason}
        // A held A would otherwise type itself into the field that it opened.
        onKeyDown={(event) => event.repeat && reason === "" && event.preventDefault()}
      />
      <p>This cancels the rejection for the whole team. They will see your name and your reason.</p>
    </Dialog>
  );
}
