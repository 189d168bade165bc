import type { Consent, HandOver } from "../backend";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { count } from "../ui/format";
import { Notice } from "../ui/Notice";
import { Plain } from "../ui/Plain";
import { countEdits } from "./parcels";

type Props = {
  /** They are all in one colleague's hands, or meant for one. */
  rows: HandOver[];
  onTake: (rows: HandOver[], consent: Consent) => void;
  onClose: () => void;
};

export function TakeOverDialog({ rows, onTake, onClose }: Props) {
  const [first] = rows;
  const name = (first?.is_offered && first.to) || first?.holder;
  const mayLand = rows.some(({ may_land }) => may_land);
  const buttons = (
    <>
      <Button look="primary" onPress={onClose}>
        Cancel
      </Button>
      <Button onPress={() => onTake(rows, { take_over: true, even_if_sent: mayLand })}>
        Take over
      </Button>
    </>
  );
  return (
    <Dialog
      title={`Take ${count(countEdits(rows), "edit")} over from ${name}?`}
      buttons={buttons}
      onClose={onClose}
    >
      <p>
        <Plain
          text={`Do this when ${name} is away. You then approve or reject these edits yourself, even those that were already approved. ${name} can no longer approve or publish them.`}
        />
      </p>
      {mayLand && (
        <Notice
          tone="warn"
          title={`${first?.holder} has begun to publish this`}
          detail="It may still reach the team’s database, whatever you decide."
        />
      )}
    </Dialog>
  );
}
