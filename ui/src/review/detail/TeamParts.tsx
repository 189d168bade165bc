// What a team adds to one edit's details.

import type { EditView } from "../../backend";
import { useNavigate } from "../../shell/routes";
import { Button } from "../../ui/Button";
import { Fact, Quiet } from "../../ui/Facts";
import { Notice } from "../../ui/Notice";
import { Plain } from "../../ui/Plain";
import { Time } from "../../ui/Time";
import { isAway } from "../views";

/** Why the edit is not this person's to approve, if it is not. */
export function TeamNotice({ edit }: { edit: EditView }) {
  const navigate = useNavigate();
  if (isAway(edit)) {
    const open = (
      <Button onPress={() => navigate({ screen: "hand-overs" })}>Open Hand-overs</Button>
    );
    return <Notice tone="quiet" title={whereabouts(edit)} action={open} />;
  }
  return (
    edit.obstacle === "second_approver" &&
    edit.attention?.code !== "needs_second_approver" && (
      <Notice
        tone="accent"
        title="Your team requires a second approver. This was proposed on your computer, so a colleague must approve it."
      />
    )
  );
}

function whereabouts({ holder, handling }: EditView): string {
  if (handling?.is_unsent)
    return `This will be sent to ${holder} when Alpha Desk next reaches the team record.`;
  if (handling && !handling.is_taken)
    return `This is offered to ${holder}, and has not been taken yet.`;
  if (handling?.may_land) return `${holder} has begun to publish this.`;
  return handling?.state === "approved"
    ? `${holder} has approved this, but has not published it yet.`
    : `${holder} is reviewing this.`;
}

export function OfferFacts({ edit: { handling } }: { edit: EditView }) {
  const offer = handling?.offer;
  return (
    offer && (
      <>
        <Fact label="Sent by">
          <Plain text={offer.by} />{" "}
          <Quiet>
            · <Time at={offer.at} />
          </Quiet>
        </Fact>
        {offer.reason && (
          <Fact label="Note">
            <Plain text={offer.reason} />
          </Fact>
        )}
      </>
    )
  );
}
