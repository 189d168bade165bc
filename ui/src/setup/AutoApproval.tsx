import { Tick } from "../ui/Form";

type Props = { value: boolean; onChange: (on: boolean) => void };

/** The one wording of this choice, in Settings and in an import. */
export function AutoApproval(props: Props) {
  return (
    <Tick
      label="Approve assistants’ proposals as they arrive, without my looking at them"
      {...props}
    />
  );
}
