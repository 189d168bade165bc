// The edits that are on their way between colleagues, and what became of those that were sent.

import { useQuery } from "@tanstack/react-query";
import { Users } from "lucide-react";
import { useState } from "react";
import { backend, type Consent, type HandOver, type Status, type TeamStatus } from "../backend";
import { useEdits } from "../backend/queries";
import { Delivery } from "../delivery/Delivery";
import { useOutcome } from "../delivery/useOutcome";
import { ReviewTabs } from "../review/ReviewTabs";
import { isAway } from "../review/views";
import { useReviewer } from "../reviewer/Reviewer";
import { useNavigate } from "../shell/routes";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { count } from "../ui/format";
import { Notice, ProblemNotice } from "../ui/Notice";
import { Lead, Loaded, Page, Section } from "../ui/Page";
import { Screen } from "../ui/Screen";
import { CheckButton, LastReached } from "./Contact";
import { ParcelTable } from "./ParcelTable";
import { type Claim, claimOf, parcelsOf } from "./parcels";
import { noticesQuery } from "./queries";
import { takenReport } from "./reports";
import { Settled, useSettledEdits } from "./Settled";
import { TakeOverDialog } from "./TakeOverDialog";

const PARTS: [Claim, string][] = [
  ["take", "Offered to you"],
  ["recall", "Sent by you, and not taken yet"],
  ["take_over", "With colleagues"],
];

export function HandOversScreen({ status, team }: { status: Status; team: TeamStatus }) {
  const navigate = useNavigate();
  const { withName } = useReviewer();
  const errand = useOutcome();
  const [asking, setAsking] = useState<HandOver[] | null>(null);
  const handOvers = useQuery({ queryKey: ["team", "hand-overs"], queryFn: backend.handOvers });
  const notices = useQuery(noticesQuery).data ?? [];
  const settled = useSettledEdits();
  const unsent = useEdits().data?.edits.filter((edit) => isAway(edit) && edit.handling?.is_unsent);

  function take(rows: HandOver[], consent: Consent) {
    const ids = rows.map(({ id }) => id);
    setAsking(null);
    errand.run(async () => takenReport(await backend.takeEdits(ids, consent)));
  }
  function claim(rows: HandOver[]) {
    const needsAsking = rows.some((row) => claimOf(row) === "take_over" || row.may_land);
    withName(() => (needsAsking ? setAsking(rows) : take(rows, {})));
  }

  const { proposed } = status.edits;
  return (
    <Screen
      title="Review"
      about="Edits that you and your colleagues have sent each other"
      tools={<Delivery status={status} />}
      tabs={<ReviewTabs status={status} current="hand-overs" />}
    >
      <Loaded query={handOvers} what="the hand-overs">
        {(all) => (
          <Page wide>
            <Lead
              title={errand.running ? "Working with the team record" : "Hand-overs"}
              text={<LastReached team={team} />}
            >
              <CheckButton errand={errand} />
              {proposed > 0 && (
                <Button
                  look={team.offered_to_me > 0 ? "plain" : "primary"}
                  onPress={() => navigate({ screen: "review", view: "proposed" })}
                >
                  Review {count(proposed, "edit")}
                </Button>
              )}
            </Lead>
            {errand.notice}
            {team.failure && !errand.problem && <ProblemNotice problem={team.failure} />}
            {notices.length > 0 && (
              <Notice
                tone="warn"
                title={notices.join("\n")}
                onDismiss={() => void backend.dismissTeamNotices(notices)}
              />
            )}
            {unsent && unsent.length > 0 && (
              <Notice
                tone="accent"
                title={`${count(unsent.length, "edit")} will be sent when Alpha Desk next reaches the team record.`}
              />
            )}
            {PARTS.map(([part, title]) => {
              const parcels = parcelsOf(all.filter((one) => claimOf(one) === part));
              return (
                parcels.length > 0 && (
                  <Section key={part} title={title}>
                    {parcels.map((parcel) => (
                      <ParcelTable
                        key={parcel.first.id}
                        parcel={parcel}
                        disabled={errand.running}
                        onClaim={claim}
                      />
                    ))}
                  </Section>
                )
              );
            })}
            <Settled {...settled} />
            {all.length === 0 && !unsent?.length && settled.edits?.length === 0 && (
              <Empty
                icon={Users}
                title="Nothing is on its way"
                text="The edits that colleagues send you appear here. To send some yourself, select them under To review and press Send for approval."
              />
            )}
            {asking && (
              <TakeOverDialog rows={asking} onTake={take} onClose={() => setAsking(null)} />
            )}
          </Page>
        )}
      </Loaded>
    </Screen>
  );
}
