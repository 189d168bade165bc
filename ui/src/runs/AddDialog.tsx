import { backend, type RunId } from "../backend";
import { useAction } from "../backend/useAction";
import type { Outcome } from "../delivery/useOutcome";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { count } from "../ui/format";
import { ProblemNotice } from "../ui/Notice";
import { useWhileShown } from "../ui/useWhileShown";
import { added } from "./added";
import { DraftEditor } from "./DraftEditor";
import { useDraft } from "./useDraft";

type Props = { run: RunId; onAdded: (news: Outcome) => void; onClose: () => void };

export function AddDialog({ run, onAdded, onClose }: Props) {
  const draft = useDraft({ run });
  const close = useWhileShown(onClose);
  const add = useAction(async () => {
    onAdded(added(await backend.addCandidates(run, draft.draft)));
    close();
  });
  const total = draft.check?.total ?? 0;
  return (
    <Dialog
      wide
      title="Add candidates"
      onSubmit={add.run}
      onClose={onClose}
      buttons={
        <>
          <Button onPress={onClose}>Cancel</Button>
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
