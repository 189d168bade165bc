import { useState } from "react";
import { type Outcome, useOutcome } from "../../delivery/useOutcome";
import { useReviewer } from "../../reviewer/Reviewer";
import type { StepProps } from "../../setup/steps";
import { Alone } from "./Alone";
import { InTeam } from "./InTeam";
import { type Move, MoveDialog } from "./MoveDialog";

/** The dialog is held here, since joining or leaving replaces all that is behind it. */
export function TeamPane({ status }: StepProps) {
  const { withName } = useReviewer();
  const errand = useOutcome();
  const [move, setMove] = useState<Move | null>(null);
  const onMove = (move: Move) => withName(() => setMove(move));
  function finish(outcome: Outcome | null) {
    setMove(null);
    errand.run(async () => outcome);
  }
  return (
    <>
      {status.team ? (
        <InTeam team={status.team} errand={errand} onMove={onMove} />
      ) : (
        <Alone origin={status.origin} errand={errand} onMove={onMove} />
      )}
      {move && <MoveDialog move={move} status={status} onDone={finish} />}
    </>
  );
}
