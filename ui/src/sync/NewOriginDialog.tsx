import type { Status } from "../backend";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Fact, Facts } from "../ui/Facts";

type Props = { status: Status; onAnswer: (switchOver: boolean) => void };

export function NewOriginDialog({ status, onAnswer }: Props) {
  return (
    <Dialog
      title="Sync from a different origin?"
      onClose={() => onAnswer(false)}
      buttons={
        <>
          <Button look="primary" onPress={() => onAnswer(false)}>
            Keep the replica
          </Button>
          <Button onPress={() => onAnswer(true)}>Replace it</Button>
        </>
      }
    >
      <p>
        Your settings name another database than the one this replica was copied from. Syncing
        replaces the replica with a copy of the new one. No edit is deleted.
      </p>
      <Facts>
        <Fact label="Copied from">
          <code>{status.replica.origin}</code>
        </Fact>
        <Fact label="Now set to">
          <code>{status.origin}</code>
        </Fact>
      </Facts>
    </Dialog>
  );
}
