// Settings, Team, for a member.

import { useQuery } from "@tanstack/react-query";
import { backend, type TeamStatus } from "../../backend";
import { type Errand, warned } from "../../delivery/useOutcome";
import { useReviewer } from "../../reviewer/Reviewer";
import { Button } from "../../ui/Button";
import { Fact, Facts, Quiet } from "../../ui/Facts";
import { Stack } from "../../ui/Form";
import { Notice, ProblemNotice } from "../../ui/Notice";
import { Lead, Loaded, Offer, Section } from "../../ui/Page";
import { Path } from "../../ui/Path";
import { Plain } from "../../ui/Plain";
import { CheckButton, LastReached } from "../Contact";
import { detailsQuery } from "../queries";
import type { Move } from "./MoveDialog";
import { SecondApprover } from "./SecondApprover";
import { SharedTables } from "./SharedTables";

type Props = { team: TeamStatus; errand: Errand; onMove: (move: Move) => void };

export function InTeam({ team, errand, onMove }: Props) {
  const { withName } = useReviewer();
  const details = useQuery(detailsQuery);
  const setRule = (second_approver: boolean) =>
    errand.run(async () => {
      const { warnings } = await backend.setTeamRules({ second_approver });
      const now = second_approver ? "now requires" : "no longer requires";
      return warned(`Your team ${now} a second approver`, warnings);
    });
  const create = team.failure?.code === "no_team_record" && (
    <Button onPress={() => onMove("create")}>Create it…</Button>
  );
  return (
    <>
      <Lead title="You are in a team" text={<LastReached team={team} />}>
        <CheckButton errand={errand} />
      </Lead>
      {errand.notice}
      {team.failure && !errand.problem && <ProblemNotice problem={team.failure} action={create} />}
      <Loaded inline query={details} what="the team">
        {(details) => (
          <>
            <Section title="The team">
              <Facts>
                <Fact label="Colleagues">
                  {details.colleagues.length > 0 ? (
                    <Plain text={details.colleagues.join(", ")} />
                  ) : (
                    <Quiet>
                      Nobody else has joined yet. Alpha Desk will invite each colleague who uses
                      this database.
                    </Quiet>
                  )}
                </Fact>
                <Fact label="Record">
                  <Path path={team.record} />
                </Fact>
              </Facts>
            </Section>
            <Section title="Approving">
              <Stack>
                <SecondApprover
                  value={team.second_approver}
                  onChange={(on) => errand.running || withName(() => setRule(on))}
                />
              </Stack>
            </Section>
            <SharedTables details={details} errand={errand} />
            {details.skipped.length > 0 && (
              <Section title="Skipped entries">
                <Stack>
                  <Notice
                    tone="warn"
                    title="This computer could not use these entries in the team record. If a colleague has a newer version of Alpha Desk, update yours."
                    detail={details.skipped.join("\n")}
                  />
                </Stack>
              </Section>
            )}
          </>
        )}
      </Loaded>
      <Section title="Leaving">
        <Offer title="Work alone again" text="The team record stays as it is for your colleagues.">
          <Button disabled={errand.running} onPress={() => onMove("leave")}>
            Leave the team…
          </Button>
        </Offer>
      </Section>
    </>
  );
}
