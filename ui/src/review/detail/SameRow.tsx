import { backend, type EditView } from "../../backend";
import { showDecided } from "../../backend/queries";
import { useAction } from "../../backend/useAction";
import { useReviewer } from "../../reviewer/Reviewer";
import { Button } from "../../ui/Button";
import { Notice, ProblemNotice } from "../../ui/Notice";

type Props = { edit: EditView; now: string };

/** What has taken the place of an edit's row. Only a person can tell a new name from a new row. */
export function SameRow({ edit: { id, revision, noun }, now }: Props) {
  const { withName } = useReviewer();
  const confirm = useAction(async () =>
    showDecided(await backend.confirmSameRow({ id, revision }, now)),
  );
  return (
    <>
      <Notice
        tone="accent"
        title={`Its key now belongs to: ${now}`}
        detail={`If that is the same ${noun} under a new name, its edits can still be kept.`}
        action={
          <Button disabled={confirm.running} onPress={() => withName(() => confirm.run())}>
            {`It is the same ${noun}`}
          </Button>
        }
      />
      {confirm.problem && <ProblemNotice problem={confirm.problem} />}
    </>
  );
}
