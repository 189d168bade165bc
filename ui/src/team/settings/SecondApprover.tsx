import { Quiet } from "../../ui/Facts";
import { Tick } from "../../ui/Form";

type Props = { value: boolean; onChange: (on: boolean) => void };

export function SecondApprover(props: Props) {
  return (
    <>
      <Tick label="Require a second approver" {...props} />
      <Quiet>
        An edit then cannot be approved on the computer where it was proposed, and nothing is
        published while the team record is out of reach. This applies to the whole team. It guards
        against mistakes, but it does not stop anyone from changing the database with other tools.
      </Quiet>
    </>
  );
}
