// What the Status screen says about edits that are stuck on their way.

import { backend, type Status } from "../backend";
import { useReviewer } from "../reviewer/Reviewer";
import { useNavigate } from "../shell/routes";
import { useSync } from "../sync/Sync";
import { Button } from "../ui/Button";
import { ago, count } from "../ui/format";
import { withoutCommand } from "../ui/hints";
import { Notice } from "../ui/Notice";
import { imported, type Outcome, useOutcome } from "./useOutcome";

export function Reminders({ status }: { status: Status }) {
  const { run, running, notice } = useOutcome();
  const { withName } = useReviewer();
  const { during } = useSync();
  const navigate = useNavigate();

  const takeIn = async () => imported(await during(backend.importPythonEdits));
  const setAside = async (): Promise<Outcome> => ({
    tone: "good",
    title: `Those edits are kept in ${await backend.setPythonEditsAside()}`,
  });

  return (
    <>
      {status.python_edits && (
        <Notice
          tone="warn"
          title="The Python tool has left edits that may not be in the team’s database"
          detail="Alpha Desk will not sync until you import them for review or set them aside. Their file is kept in both cases."
          action={
            <>
              <Button disabled={running} onPress={() => withName(() => run(setAside))}>
                Set aside
              </Button>
              <Button look="primary" disabled={running} onPress={() => withName(() => run(takeIn))}>
                Import
              </Button>
            </>
          }
        />
      )}
      {notice}
      {status.waiting_since && (
        <Notice
          tone="warn"
          title={`${count(status.edits.approved, "approved edit")} not yet in the team’s database`}
          detail={`The oldest was approved ${ago(status.waiting_since, Date.now())}. Colleagues cannot see it yet.`}
          action={<Button onPress={() => navigate({ screen: "publish" })}>Go to Publish</Button>}
        />
      )}
      {status.notices.map((text) => (
        <Notice key={text} tone="accent" title={withoutCommand(text)} />
      ))}
    </>
  );
}
