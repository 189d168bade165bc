// Settings, Team, for a person who works alone.

import { useQuery } from "@tanstack/react-query";
import { backend } from "../../backend";
import type { Errand } from "../../delivery/useOutcome";
import { Button } from "../../ui/Button";
import { Notice } from "../../ui/Notice";
import { Lead, Loaded, Offer, Section } from "../../ui/Page";
import { Path } from "../../ui/Path";
import { placeQuery } from "../queries";
import type { Move } from "./MoveDialog";

type Props = { origin: string | null; errand: Errand; onMove: (move: Move) => void };

export function Alone({ origin, errand, onMove }: Props) {
  const place = useQuery({ ...placeQuery(origin), enabled: origin !== null });
  const hasFormer = useQuery({ queryKey: ["team", "former"], queryFn: backend.hasFormerTeam }).data;
  const decline = () =>
    errand.run(async () => {
      await backend.declineTeam();
      await place.refetch();
      return { tone: "good", title: "You will not be asked again. You can still join here." };
    });
  const lookAgain = (
    <Button look="quiet" small onPress={() => place.isFetching || place.refetch()}>
      Look again
    </Button>
  );
  return (
    <>
      <Lead
        title="You work alone"
        text="In a team, colleagues send each other edits for approval, see who is reviewing what, and share one history. They do this through the team record, which is a shared file beside your database."
      />
      {errand.notice}
      {hasFormer && (
        <Notice
          tone="warn"
          title="This computer was in a team, and its settings no longer name that team"
          detail="The edits that it shared cannot be published until you join that team again, or leave it."
          action={<Button onPress={() => onMove("leave")}>Leave it…</Button>}
        />
      )}
      {origin === null ? (
        <Notice
          tone="accent"
          title="Choose your team’s database first, under Settings → Database."
        />
      ) : (
        <Section title="The team record" tools={lookAgain}>
          <Loaded inline query={place} what="the database’s folder">
            {({ address, has_record, is_declined }) =>
              has_record ? (
                <Offer
                  title="Your team has a record beside the database"
                  text={<Path path={address} />}
                >
                  {!is_declined && <Button onPress={decline}>Do not ask again</Button>}
                  <Button look="primary" onPress={() => onMove("join")}>
                    Join the team…
                  </Button>
                </Offer>
              ) : (
                <Offer
                  title="Your database has no team record yet"
                  text={
                    <>
                      One person creates it, as <Path path={address} />. Colleagues are then asked
                      to join.
                    </>
                  }
                >
                  <Button look="primary" onPress={() => onMove("create")}>
                    Create the team record…
                  </Button>
                </Offer>
              )
            }
          </Loaded>
        </Section>
      )}
    </>
  );
}
