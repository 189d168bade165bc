import { backend, type Status } from "../backend";
import { useAction } from "../backend/useAction";
import { useOpenSetup } from "../setup/useOpenSetup";
import type { Route } from "../shell/routes";
import { Button } from "../ui/Button";
import { ProblemNotice } from "../ui/Notice";
import { Checklist } from "./Checklist";
import styles from "./SampleBar.module.css";
import { useTour } from "./useTour";

/** Where a person might bring in work of their own, which they would miss on leaving the sample. */
const OWN_WORK: Route["screen"][] = ["prices", "new-live", "cards"];

type Props = { status: Status; route: Route; onGuide: () => void };

/** What stands under the screen while the sample is in use. */
export function SampleBar({ status, route, onGuide }: Props) {
  const { done, isResearchApart, show } = useTour(status);
  const setUp = useAction(useOpenSetup());
  const leave = useAction(backend.leaveSample);
  const warns = isResearchApart && OWN_WORK.includes(route.screen);
  const problem = show.problem ?? setUp.problem ?? leave.problem;
  if (!done && !warns) return null;
  return (
    <section className={styles.bar} aria-label="The sample">
      {warns && (
        <div className={styles.line} data-tone="warn">
          <p>
            <strong>Prices and research that you add here stay in the sample.</strong> Leave it
            before you start your own work.
          </p>
          <Button small disabled={leave.running} onPress={leave.run}>
            Leave the sample
          </Button>
        </div>
      )}
      {done && (
        <Checklist
          done={done}
          onGuide={onGuide}
          onSetUp={setUp.run}
          onHide={() => show.run(false)}
        />
      )}
      {problem && <ProblemNotice problem={problem} />}
    </section>
  );
}
