import type { Status } from "../backend";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Fact, Facts } from "../ui/Facts";

type Props = { status: Status; onAnswer: (switchOver: boolean) => void };

export function NewOriginDialog({ status, onAnswer }: Props) {
  return (
    <Dialog
      title="Switch to a different database?"
      onClose={() => onAnswer(false)}
      buttons={
        <>
          <Button look="primary" onPress={() => onAnswer(false)}>
            Keep the old copy
          </Button>
          <Button onPress={() => onAnswer(true)}>Replace it</Button>
        </>
      }
    >
      <p>
        This computer has a copy of one database, but your settings now name another. Syncing
        replaces the old copy with a copy of the new database. None of your edits is deleted.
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
