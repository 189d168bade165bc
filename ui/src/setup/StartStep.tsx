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
  const found = !sample && origin;
  return (
    <>
      <Lead
        title="Welcome to Alpha Desk"
        text="In a few minutes, your assistant will be answering from your team’s database."
      />
      <div>
        {found ? (
          <Offer
            title="Go on with the settings on this computer"
            text={
              <>
                They name <Path path={found} />. The Python tool’s settings count as they are.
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
            text={`Sixty real funds, with invented gaps and proposals. ${found ? "It takes the place of the database named above." : "It stays apart from real work."}`}
          >
            <Button disabled={trySample.running} onPress={trySample.run}>
              Use the sample
            </Button>
          </Offer>
        )}
        <Offer title="Only do research" text="Research on trading signals needs no database.">
          <Button onPress={() => next?.("assistants")}>Skip the database</Button>
        </Offer>
      </div>
      {trySample.problem && <ProblemNotice problem={trySample.problem} />}
    </>
  );
}
