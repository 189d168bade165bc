// A set's hold-out: where it begins, who has opened it, and moving it.

import { useState } from "react";
import { backend, type HoldOutOpening, type PriceSet, type PriceVersion } from "../backend";
import { useAction } from "../backend/useAction";
import { useReviewer } from "../reviewer/Reviewer";
import { timesOpened } from "../signals/words";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Text, Tick } from "../ui/Form";
import { shortTime } from "../ui/format";
import { ProblemNotice } from "../ui/Notice";
import { Offer, Section, Table } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { day } from "./words";

type Props = { set: PriceSet; version: PriceVersion };

export function Seal({ set, version }: Props) {
  const [moving, setMoving] = useState(false);
  const reviewer = useReviewer();
  const opened =
    set.openings.length === 0
      ? "The hold-out has never been opened."
      : `The hold-out ${timesOpened(set.openings.length)}, and every report says so.`;
  return (
    <Section title="Hold-out">
      <Offer
        title={set.seal ? `The days after ${day(set.seal)} are sealed` : "No day is sealed"}
        text={
          set.seal
            ? `Backtests and searches cannot see them, so they remain a fair last test. ${opened}`
            : "Every backtest and search sees all of these prices."
        }
      >
        <Button small onPress={() => reviewer.withName(() => setMoving(true))}>
          Move the seal
        </Button>
      </Offer>
      {set.openings.length > 0 && (
        <Table columns={["Opened", "By", "For"]} prose>
          {set.openings.map((opening) => (
            <tr key={opening.at}>
              <td>{shortTime(opening.at)}</td>
              <td>
                <Plain text={opening.by} />
              </td>
              <td data-wraps>
                <Plain text={purpose(opening)} />
              </td>
            </tr>
          ))}
        </Table>
      )}
      {moving && <MoveDialog set={set} version={version} onClose={() => setMoving(false)} />}
    </Section>
  );
}

function purpose({ what }: HoldOutOpening): string {
  if (what.kind === "tested") return what.purpose;
  if (what.to === null) return "Removing the seal";
  return what.from === null
    ? `Sealing the days after ${day(what.to)}`
    : `Moving the seal from ${day(what.from)} to ${day(what.to)}`;
}

function MoveDialog({ set, version, onClose }: Props & { onClose: () => void }) {
  const [typed, setTyped] = useState(set.seal ?? version.last_day);
  const [none, setNone] = useState(false);
  const seal = none ? null : typed.trim();
  const move = useAction(() => backend.moveSeal(set.name, seal).then(onClose));
  const isDate = seal === null || new Date(seal).toJSON()?.slice(0, 10) === seal;
  const canMove = isDate && seal !== set.seal && !move.running;
  return (
    <Dialog
      title="Move the seal"
      onClose={onClose}
      onSubmit={() => canMove && move.run()}
      buttons={
        <>
          <Button onPress={onClose}>Cancel</Button>
          <Button type="submit" look="primary" disabled={!canMove}>
            Move it
          </Button>
        </>
      }
    >
      <p>
        Moving the seal counts as opening the hold-out. That is recorded under your name, and cannot
        be undone.
      </p>
      <Text
        label="Seal the days after (year-month-day)"
        value={typed}
        disabled={none}
        aria-invalid={!isDate}
        onChange={setTyped}
      />
      <Tick label="Seal no day" value={none} onChange={setNone} />
      {move.problem && <ProblemNotice problem={move.problem} />}
    </Dialog>
  );
}
