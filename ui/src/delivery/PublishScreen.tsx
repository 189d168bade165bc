import { useState } from "react";
import { backend, type Published, type PublishPlan, type Status } from "../backend";
import { useReviewer } from "../reviewer/Reviewer";
import { progressText } from "../sync/health";
import { useSync } from "../sync/Sync";
import { Button } from "../ui/Button";
import { count } from "../ui/format";
import { Lead, Offer, Page, Section } from "../ui/Page";
import { Path } from "../ui/Path";
import { Screen } from "../ui/Screen";
import { OtherWays } from "./OtherWays";
import { Plan } from "./Plan";
import { type Outcome, useOutcome } from "./useOutcome";

export function PublishScreen({ status }: { status: Status }) {
  const { publishing, origin, edits } = status;
  const { health, during } = useSync();
  const reviewer = useReviewer();
  const { run, running, notice } = useOutcome();
  const [plan, setPlan] = useState<PublishPlan | null>(null);

  const turn = (on: boolean) => run(() => backend.setPublishing(on).then(() => null));
  const check = () =>
    run(async () => {
      setPlan(await during(backend.planPublishing));
      return null;
    });
  function publish({ changes }: PublishPlan) {
    setPlan(null);
    run(async () =>
      outcomeOf(
        await during(() => backend.publish(changes.map(({ id, revision }) => ({ id, revision })))),
      ),
    );
  }

  const where = origin !== null && <Path path={origin} />;
  return (
    <Screen title="Publish" about="Write approved edits to the team’s database">
      <Page wide={plan !== null}>
        {!publishing ? (
          <Lead
            title="Publishing is off"
            text={
              origin === null ? (
                "You can turn it on once you have chosen your team’s database under Settings."
              ) : (
                <>
                  Turn it on to let this computer write approved edits to {where}. You will see
                  every change before it is written.
                </>
              )
            }
          >
            <Button look="primary" disabled={running || origin === null} onPress={() => turn(true)}>
              Turn on publishing
            </Button>
          </Lead>
        ) : plan ? (
          <Plan
            plan={plan}
            onPublish={() => reviewer.withName(() => publish(plan))}
            onBack={() => setPlan(null)}
          />
        ) : (
          <Lead
            title={
              running
                ? "Working with the team’s database"
                : edits.approved > 0
                  ? `${count(edits.approved, "approved edit")} to publish`
                  : "Nothing to publish"
            }
            text={
              running && health.kind === "syncing" ? (
                progressText(health.progress)
              ) : edits.approved > 0 ? (
                <>Alpha Desk syncs first, and then shows you exactly what will change in {where}.</>
              ) : (
                "The edits that you approve under Review wait here until you publish them."
              )
            }
          >
            <Button look="primary" disabled={running || edits.approved === 0} onPress={check}>
              Check what will change
            </Button>
          </Lead>
        )}
        {notice}
        {!plan && <OtherWays status={status} />}
        {!plan && publishing && (
          <Section title="Setting">
            <Offer title="Publishing is on" text="Only a person can publish. An assistant cannot.">
              <Button disabled={running} onPress={() => turn(false)}>
                Turn off
              </Button>
            </Offer>
          </Section>
        )}
      </Page>
    </Screen>
  );
}

function outcomeOf({ sent, landed, skipped, confirmed, warnings }: Published): Outcome {
  const written = sent - skipped.length;
  const lines = [
    confirmed && `A sync afterwards found ${count(landed, "edit")} in the team’s database.`,
    skipped.length > 0 &&
      `Alpha Desk skipped ${count(skipped.length, "edit")}, because a colleague had just changed the cell. Look under Review → Conflicts.`,
    ...warnings,
  ];
  const clean = confirmed && landed === sent && warnings.length === 0;
  const title = `Published ${count(confirmed ? landed : written, "edit")}`;
  return { tone: clean ? "good" : "warn", title, detail: lines.filter(Boolean).join("\n") };
}
