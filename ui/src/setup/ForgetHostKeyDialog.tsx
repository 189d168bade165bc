import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";

type Props = { onForget: () => void; onClose: () => void };

export function ForgetHostKeyDialog({ onForget, onClose }: Props) {
  const forget = () => {
    onClose();
    onForget();
  };
  return (
    <Dialog
      title="Forget that computer’s old key?"
      onClose={onClose}
      buttons={
        <>
          <Button look="primary" onPress={onClose}>
            Keep it
          </Button>
          <Button onPress={forget}>Forget it</Button>
        </>
      }
    >
      <p>
        Do this only if whoever looks after that computer has told you that its key was replaced.
        You are then shown the new fingerprint, to compare with theirs before you accept it.
      </p>
    </Dialog>
  );
}
