// When the team record was last reached, and reaching it now.

import { backend, type TeamStatus } from "../backend";
import type { Errand } from "../delivery/useOutcome";
import { Button } from "../ui/Button";
import { count } from "../ui/format";
import { Time } from "../ui/Time";
import { reachedReport } from "./reports";

export function LastReached({ team: { reached_at, unsent } }: { team: TeamStatus }) {
  return (
    <>
      {reached_at ? (
        <>
          The team record was last reached <Time at={reached_at} />.
        </>
      ) : (
        "The team record has not been reached yet."
      )}
      {unsent > 0 && ` This computer still has ${count(unsent, "update")} to send.`}
    </>
  );
}

/** While any of the screen's errands waits for the record, it stops that instead. */
export function CheckButton({ errand }: { errand: Errand }) {
  const check = () => errand.run(async () => reachedReport(await backend.syncTeam()));
  return (
    <Button onPress={errand.running ? backend.cancelTeamWork : check}>
      {errand.running ? "Stop waiting" : "Check now"}
    </Button>
  );
}
