import { backend, type EditView } from "../../backend";
import { showDecided } from "../../backend/queries";
import { useAction } from "../../backend/useAction";
import { useReviewer } from "../../reviewer/Reviewer";
import { Button } from "../../ui/Button";
import { Notice, ProblemNotice } from "../../ui/Notice";

type Props = { edit: EditView; now: string };

/** What has taken the place of an edit's row. Only a person can tell a new ticker from a new fund. */
export function SameRow({ edit: { id, revision, table }, now }: Props) {
  const { withName } = useReviewer();
  const confirm = useAction(async () =>
    showDecided(await backend.confirmSameRow({ id, revision }, now)),
  );
  const noun = table === "FundsDataSets" ? "fund" : "provider";
  return (
    <>
      <Notice
        tone="accent"
        title={`Its ID now names: ${now}`}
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
