import { backend } from "../backend";
import { useAction } from "../backend/useAction";
import type { Outcome } from "../delivery/useOutcome";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { count } from "../ui/format";
import { ProblemNotice } from "../ui/Notice";
import { added } from "./added";
import { DraftEditor } from "./DraftEditor";
import { useDraft } from "./useDraft";

export function AddDialog({ run, onDone }: { run: string; onDone: (news?: Outcome) => void }) {
  const draft = useDraft({ run });
  const add = useAction(async () => onDone(added(await backend.addCandidates(run, draft.draft))));
  const total = draft.check?.total ?? 0;
  return (
    <Dialog
      wide
      title="Add candidates"
      onSubmit={add.run}
      onClose={() => onDone()}
      buttons={
        <>
          <Button onPress={() => onDone()}>Cancel</Button>
          <Button
            look="primary"
            type="submit"
            disabled={total === 0 || !draft.isChecked || add.running}
          >
            Add {count(total, "candidate")}
          </Button>
        </>
      }
    >
      <DraftEditor {...draft} />
      {add.problem && <ProblemNotice problem={add.problem} />}
    </Dialog>
  );
}
