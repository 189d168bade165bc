import { useState } from "react";
import { backend, type LibraryEntry } from "../backend";
import { useAction } from "../backend/useAction";
import { phrasesInWords } from "../runs/looks";
import { originInWords } from "../runs/Recognised";
import { useNavigate } from "../shell/routes";
import { Button } from "../ui/Button";
import { Code } from "../ui/Code";
import { Dialog } from "../ui/Dialog";
import { Fact, Facts } from "../ui/Facts";
import { Lines } from "../ui/Form";
import { shortTime } from "../ui/format";
import { ProblemNotice } from "../ui/Notice";
import { Link } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { useWhileShown } from "../ui/useWhileShown";
import { percent, ratio } from "../workbench/words";
import { resultsOf } from "./EntryTable";

export function EntryDialog({ entry, onClose }: { entry: LibraryEntry; onClose: () => void }) {
  const navigate = useNavigate();
  const { expression, run_id, trial_id } = entry;
  const [note, setNote] = useState(entry.note);
  const close = useWhileShown(onClose);
  const save = useAction(async () => {
    await backend.noteExpression(expression, note);
    close();
  });
  return (
    <Dialog
      wide
      title="An earlier try"
      onSubmit={save.run}
      onClose={onClose}
      buttons={
        <>
          <Button onPress={onClose}>Close</Button>
          {trial_id !== null && (
            <Button onPress={() => navigate({ screen: "workbench", trial: trial_id })}>
              Open in the Workbench
            </Button>
          )}
          <Button look="primary" type="submit" disabled={note === entry.note || save.running}>
            Save the note
          </Button>
        </>
      }
    >
      <Code label="Expression" text={expression} />
      <Lines
        label="Note (shown with every try of this expression)"
        rows={3}
        maxLength={2000}
        value={note}
        onChange={setNote}
      />
      <Facts>
        <Fact label="Result">
          Sharpe {ratio(entry.sharpe)} · fitness {ratio(entry.fitness)} · turnover{" "}
          {percent(entry.turnover)}
        </Fact>
        <Fact label="Source">
          <Plain text={`${resultsOf(entry)}: ${entry.data}`} />
        </Fact>
        <Fact label="Settings">
          <Plain text={phrasesInWords(entry.settings_in_words) || "None were given."} />
        </Fact>
        <Fact label="Tried in">
          {run_id ? (
            <Link onPress={() => navigate({ screen: "run", id: run_id })}>
              <Plain text={entry.place} />
            </Link>
          ) : (
            entry.place
          )}
          , {shortTime(entry.at)}
        </Fact>
        {entry.reused_from && (
          <Fact label="Reused from">
            <Plain text={originInWords(entry.reused_from)} />
          </Fact>
        )}
      </Facts>
      {save.problem && <ProblemNotice problem={save.problem} />}
    </Dialog>
  );
}
