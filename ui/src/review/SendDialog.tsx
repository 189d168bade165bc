import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Addressed, EditView } from "../backend";
import { detailsQuery } from "../team/queries";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Select, Text } from "../ui/Form";
import { nameOf } from "./choices";

/** No person's name is empty. */
const ANYONE = "";

type Props = { edits: EditView[]; onDone: (addressed: Addressed | null) => void };

export function SendDialog({ edits, onDone }: Props) {
  const [to, setTo] = useState(ANYONE);
  const [note, setNote] = useState("");
  const colleagues = useQuery(detailsQuery).data?.colleagues ?? [];
  return (
    <Dialog
      title={`Send ${nameOf(edits)} for approval`}
      onSubmit={() => onDone({ to: to || null, note: note.trim() || null })}
      onClose={() => onDone(null)}
      buttons={
        <>
          <Button onPress={() => onDone(null)}>Cancel</Button>
          <Button look="primary" type="submit">
            Send
          </Button>
        </>
      }
    >
      <Select
        label="To"
        value={to}
        options={[
          [ANYONE, "Anyone in the team"],
          ...colleagues.map((name) => [name, name] as const),
        ]}
        onChange={setTo}
      />
      <Text
        label="Note (optional)"
        placeholder="For example: the launch date is on page 2"
        value={note}
        onChange={setNote}
      />
      <p>
        The sources and the documents are sent too. The colleague who takes an edit approves or
        rejects it. Until then, you can take it back under Hand-overs.
        {edits.some(({ state }) => state === "approved") &&
          " Sending an edit withdraws your own approval of it."}
      </p>
    </Dialog>
  );
}
