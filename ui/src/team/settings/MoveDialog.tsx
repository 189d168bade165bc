// Creating, joining or leaving a team, after being told what that means.

import { useState } from "react";
import { backend, type Status } from "../../backend";
import { useAction } from "../../backend/useAction";
import { type Outcome, warned } from "../../delivery/useOutcome";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Fact, Facts, Quiet } from "../../ui/Facts";
import { count } from "../../ui/format";
import { Notice, ProblemNotice } from "../../ui/Notice";
import { SecondApprover } from "./SecondApprover";

export type Move = "create" | "join" | "leave";

const WORDS: Record<Move, { title: string; verb: string; done: string }> = {
  create: { title: "Create the team record?", verb: "Create it", done: "Created the team record" },
  join: { title: "Join the team?", verb: "Join", done: "You have joined the team" },
  leave: { title: "Leave the team?", verb: "Leave", done: "You have left the team" },
};

type Props = { move: Move; status: Status; onDone: (outcome: Outcome | null) => void };

export function MoveDialog({ move, status, onDone }: Props) {
  const { title, verb, done } = WORDS[move];
  const [second_approver, setSecondApprover] = useState(false);
  const warningsOf: Record<Move, () => Promise<string[]>> = {
    create: async () => (await backend.createTeam({ second_approver })).warnings,
    join: async () => (await backend.joinTeam()).warnings,
    leave: backend.leaveTeam,
  };
  const act = useAction(async () => onDone(warned(done, await warningsOf[move]())));
  const close = () => (act.running ? void backend.cancelTeamWork() : onDone(null));
  return (
    <Dialog
      wide={move !== "leave"}
      title={title}
      onClose={close}
      buttons={
        <>
          <Button look={move === "leave" ? "primary" : "plain"} onPress={close}>
            Cancel
          </Button>
          <Button
            look={move === "leave" ? "plain" : "primary"}
            disabled={act.running}
            onPress={act.run}
          >
            {verb}
          </Button>
        </>
      }
    >
      {move === "leave" ? (
        <Leaving status={status} />
      ) : (
        <WhatIsShared sharesTables={move === "create"} />
      )}
      {move === "create" && <SecondApprover value={second_approver} onChange={setSecondApprover} />}
      {act.running && <Quiet>Working with the team record…</Quiet>}
      {act.problem && <ProblemNotice problem={act.problem} />}
    </Dialog>
  );
}

function WhatIsShared({ sharesTables }: { sharesTables: boolean }) {
  return (
    <>
      <p>
        This computer then uploads the following to the team record. Anyone who can read that file
        can see it, and nothing is ever removed from it.
      </p>
      <Facts>
        <Fact label="Edits">
          Your name, and every edit on this computer, past and future, with its sources, its
          decisions and their reasons.
        </Fact>
        <Fact label="Documents">
          A document is uploaded only when you send or publish an edit that relies on it.
        </Fact>
        <Fact label="Tables">
          {sharesTables
            ? "Your choices under Settings → Tables, if you have made any. Colleagues see them before using them."
            : "Your choices under Settings → Tables, only if you share them. You see the team’s before using them."}
        </Fact>
        <Fact label="Never">Your keys, your passwords, your other settings or your research.</Fact>
      </Facts>
    </>
  );
}

function Leaving({ status: { edits, team } }: { status: Status }) {
  return (
    <>
      <p>
        This computer keeps its own edits and documents, and forgets the team’s history, rules and
        rejections. What it has shared stays in the team record. You can join again later.
      </p>
      {edits.offered > 0 && (
        <Notice
          tone="warn"
          title={`Your colleagues keep the ${count(edits.offered, "edit")} that you sent`}
          detail="To work on any of them yourself, first take them back under Review → Hand-overs."
        />
      )}
      {team?.failure && team.unsent > 0 && (
        <Notice
          tone="warn"
          title="The team record is out of reach, so your colleagues may never hear of your latest work."
        />
      )}
    </>
  );
}
