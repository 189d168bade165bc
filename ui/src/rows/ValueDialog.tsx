// Asks a person for a value. The rules are Rust's, and a refusal is shown beside the field.

import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { EditView, RuleName } from "../backend";
import { useAction } from "../backend/useAction";
import { Button } from "../ui/Button";
import { columnLabel } from "../ui/columns";
import { Dialog } from "../ui/Dialog";
import { Notice, ProblemNotice } from "../ui/Notice";
import { useWhileShown } from "../ui/useWhileShown";
import { fieldQuery } from "./useReferents";
import { isLong, ValueInput } from "./ValueInput";

type Props = {
  title: string;
  table: string;
  column: string;
  rule: RuleName | null;
  initial: string;
  hint: string;
  asksForSource?: boolean;
  propose: (value: string | null, source: string | null) => Promise<EditView[]>;
  /** With the edits that were made or changed, or with nothing if the person went back. */
  onDone: (edits?: EditView[]) => void;
};

export function ValueDialog(props: Props) {
  const { title, table, column, rule, initial, hint, asksForSource, propose, onDone } = props;
  const [value, setValue] = useState(initial);
  const [source, setSource] = useState("");
  const finish = useWhileShown(onDone);
  const save = useAction(async () => {
    const edits = await propose(value.trim() || null, source.trim() || null);
    if (edits.length > 0 || !asksForSource) finish(edits);
  });
  // The dialog does not wait for this, or the keys typed meanwhile would go to the list.
  const { data: field } = useQuery(fieldQuery(table, column));
  const long = isLong(rule) || initial.includes("\n");
  return (
    <Dialog
      title={title}
      wide={long}
      onSubmit={() => save.run()}
      onClose={() => onDone()}
      buttons={
        <>
          <Button onPress={() => onDone()}>Cancel</Button>
          <Button look="primary" type="submit" disabled={save.running}>
            Propose
          </Button>
        </>
      }
    >
      <ValueInput
        label={columnLabel(column)}
        field={field}
        lines={long ? 8 : 1}
        autoFocus
        value={value}
        onChange={setValue}
      />
      {asksForSource && (
        <label>
          Source
          <input
            type="text"
            value={source}
            placeholder="A web address or a document"
            onChange={(event) => setSource(event.target.value)}
          />
        </label>
      )}
      <p>{hint}</p>
      {save.done && <Notice tone="quiet" title="The cell has that value already." />}
      {save.problem && <ProblemNotice problem={save.problem} />}
    </Dialog>
  );
}
