import type { Problem } from "../backend";
import { Button } from "../ui/Button";
import { Quiet } from "../ui/Facts";
import { Row } from "../ui/Form";
import { ProblemNotice } from "../ui/Notice";

type Props = {
  problem?: Problem | null;
  disabled: boolean;
  /** What to know before pressing the button. */
  note: string;
  onCreate: () => void;
  onCancel: () => void;
};

/** The foot of the form for any kind of run. */
export function CreateRun({ problem, disabled, note, onCreate, onCancel }: Props) {
  return (
    <>
      {problem && <ProblemNotice problem={problem} />}
      <Row>
        <Button look="primary" disabled={disabled} onPress={onCreate}>
          Create run
        </Button>
        <Button onPress={onCancel}>Cancel</Button>
        <Quiet>{note}</Quiet>
      </Row>
    </>
  );
}
