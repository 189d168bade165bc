// The team's choice of what may be edited: taking it after a preview, and sharing one's own.

import { useState } from "react";
import { backend, type ProfileOffer, type TeamDetails } from "../../backend";
import type { Errand } from "../../delivery/useOutcome";
import { useReviewer } from "../../reviewer/Reviewer";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Notice } from "../../ui/Notice";
import { Offer, Section, Table } from "../../ui/Page";
import { Plain } from "../../ui/Plain";

type Props = { details: TeamDetails; errand: Errand };

export function SharedTables({ details: { profile_offer, can_share_profile }, errand }: Props) {
  const { withName } = useReviewer();
  // The one that is shown is the one that is accepted, even if another arrives meanwhile.
  const [previewed, setPreviewed] = useState<ProfileOffer | null>(null);
  if (!profile_offer && !can_share_profile && !previewed) return null;

  function accept({ version }: ProfileOffer) {
    setPreviewed(null);
    errand.run(async () => {
      await backend.acceptProfile(version);
      return { tone: "good", title: "The team’s tables are in use now" };
    });
  }
  const share = () =>
    errand.run(async () => {
      await backend.shareProfile();
      return { tone: "good", title: "Your colleagues will be offered your tables" };
    });
  return (
    <Section title="Tables">
      {profile_offer && (
        <Offer
          title={
            <Plain text={`${profile_offer.by ?? "A colleague"} has shared the team’s tables`} />
          }
          text="Their choice of the tables and columns that can be edited differs from yours."
        >
          <Button look="primary" onPress={() => setPreviewed(profile_offer)}>
            Preview them…
          </Button>
        </Offer>
      )}
      {can_share_profile && (
        <Offer
          title="Share your choice of what can be edited"
          text="Your colleagues can preview the choices that you made under Settings → Tables, and then use them."
        >
          <Button disabled={errand.running} onPress={() => withName(share)}>
            Share my tables
          </Button>
        </Offer>
      )}
      {previewed && (
        <Preview offer={previewed} onAccept={accept} onClose={() => setPreviewed(null)} />
      )}
    </Section>
  );
}

type PreviewProps = {
  offer: ProfileOffer;
  onAccept: (offer: ProfileOffer) => void;
  onClose: () => void;
};

function Preview({ offer, onAccept, onClose }: PreviewProps) {
  const { tables, replaces, fault } = offer;
  const buttons = (
    <>
      <Button onPress={onClose}>Cancel</Button>
      <Button look="primary" disabled={fault !== null} onPress={() => onAccept(offer)}>
        Use them
      </Button>
    </>
  );
  return (
    <Dialog wide title="Use the team’s tables?" buttons={buttons} onClose={onClose}>
      {fault !== null ? (
        <Notice tone="bad" title="They have a mistake, so they cannot be used" detail={fault} />
      ) : (
        <Table prose columns={["Table", "Columns that may be edited", "New rows"]}>
          {tables.map(({ name, columns, new_rows }) => (
            <tr key={name}>
              <td>
                <Plain text={name} />
              </td>
              <td data-wraps>
                <Plain text={columns.join(", ")} />
              </td>
              <td>{new_rows ? "Allowed" : "Not allowed"}</td>
            </tr>
          ))}
        </Table>
      )}
      {fault === null && replaces.length > 0 && (
        <Notice
          tone="warn"
          title={`They replace your own choices for ${replaces.join(", ")}`}
          detail="Your file is kept beside the new one, with “.before” added to its name."
        />
      )}
    </Dialog>
  );
}
