// Asks a person for a value. The rules are Rust's, and a refusal is shown beside the field.

import { useState } from "react";
import type { EditView } from "../backend";
import { useAction } from "../backend/useAction";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Notice, ProblemNotice } from "../ui/Notice";
import { useWhileShown } from "../ui/useWhileShown";

const LONG = ["Notes", "ChatGPTResponse"];

type Props = {
  title: string;
  column: string;
  initial: string;
  hint: string;
  asksForSource?: boolean;
  propose: (value: string | null, source: string | null) => Promise<EditView[]>;
  /** With the edits that were made or changed, or with nothing if the person went back. */
  onDone: (edits?: EditView[]) => void;
};

export function ValueDialog(props: Props) {
  const { title, column, initial, hint, asksForSource, propose, onDone } = props;
  const [value, setValue] = useState(initial);
  const [source, setSource] = useState("");
  const finish = useWhileShown(onDone);
  const save = useAction(async () => {
    const edits = await propose(value.trim() || null, source.trim() || null);
    if (edits.length > 0 || !asksForSource) finish(edits);
  });
  const long = LONG.includes(column) || initial.includes("\n");
  const field = {
    value,
    spellCheck: false,
    onChange: (event: { target: { value: string } }) => setValue(event.target.value),
  };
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
      <label htmlFor="value">
        {column}
        {long ? (
          <textarea id="value" rows={8} {...field} />
        ) : (
          <input
            id="value"
            type="text"
            {...field}
            onFocus={(event) => event.target.select()}
            // A held key would otherwise type itself over the value.
            onKeyDown={(event) =>
              event.repeat && value === initial && event.key.length === 1 && event.preventDefault()
            }
          />
        )}
      </label>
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
