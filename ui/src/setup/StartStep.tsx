import { backend } from "../backend";
import { useAction } from "../backend/useAction";
import { Button } from "../ui/Button";
import { ProblemNotice } from "../ui/Notice";
import { Lead, Offer } from "../ui/Page";
import { Path } from "../ui/Path";
import { ImportOffer } from "./ImportOffer";
import type { StepProps } from "./steps";

export function StartStep({ setup, status: { origin, sample }, next }: StepProps) {
  const trySample = useAction(async () => {
    await backend.chooseOrigin("sample");
    next?.("assistants");
  });
  const skip = useAction(async () => {
    await backend.leaveSample();
    next?.("assistants");
  });
  const problem = trySample.problem ?? skip.problem;
  const found = !sample && origin;
  return (
    <>
      <Lead
        title="Welcome to Alpha Desk"
        text="Review the changes that an AI assistant proposes to your team’s data, and test trading ideas on your own prices. How would you like to start?"
      />
      <div>
        {found ? (
          <Offer
            title="Go on with the settings on this computer"
            text={
              <>
                They lead to the database at <Path path={found} />.
              </>
            }
          >
            <Button look="primary" onPress={next}>
              Use these settings
            </Button>
          </Offer>
        ) : (
          <Offer
            title="Connect to your team’s database"
            text="You need to know which computer it is on, and its path there."
          >
            <Button look="primary" onPress={next}>
              Connect a database
            </Button>
          </Offer>
        )}
        <ImportOffer onDone={next} />
        {setup.can_use_sample && (
          <Offer
            title="Try it on sample data"
            text={`A five-minute tour, with invented proposals and prices. ${found ? "It takes the place of the database named above." : "It stays apart from your own work."}`}
          >
            <Button disabled={trySample.running} onPress={trySample.run}>
              {trySample.running ? "Making the sample…" : "Use the sample"}
            </Button>
          </Offer>
        )}
        <Offer
          title="Only test trading ideas"
          text={`Backtests and searches need prices, but no database.${sample ? " This leaves the sample." : ""}`}
        >
          <Button disabled={trySample.running || skip.running} onPress={skip.run}>
            Skip the database
          </Button>
        </Offer>
      </div>
      {problem && <ProblemNotice problem={problem} />}
    </>
  );
}
