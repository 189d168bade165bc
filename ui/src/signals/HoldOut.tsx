import type { UseQueryResult } from "@tanstack/react-query";
import { LockOpen } from "lucide-react";
import { useState } from "react";
import { backend, type RunId, type SearchFinalist, type SearchHoldOut } from "../backend";
import { useAction } from "../backend/useAction";
import { useReviewer } from "../reviewer/Reviewer";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Quiet } from "../ui/Facts";
import { Tick } from "../ui/Form";
import { count, shortTime } from "../ui/format";
import { ProblemNotice } from "../ui/Notice";
import { Loaded, Offer, Section, Table } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { useWhileShown } from "../ui/useWhileShown";
import { ratio } from "../workbench/words";
import styles from "./Signals.module.css";
import { pValue, timesOpened } from "./words";

const COLUMNS = ["Finalist", "Searched Sharpe", "Held-back Sharpe", "Hold-out Sharpe", "Opened"];

const reveal = (element: HTMLElement | null) => element?.scrollIntoView({ block: "nearest" });

type Search = { run: RunId; finalists: SearchFinalist[] };

export function HoldOut({ query, ...search }: Search & { query: UseQueryResult<SearchHoldOut> }) {
  const reviewer = useReviewer();
  const [isAsking, setAsking] = useState(false);
  const [hasAsked, setAsked] = useState(false);
  const ask = () => {
    setAsking(true);
    setAsked(true);
  };
  return (
    <Section title="Hold-out">
      <Loaded inline query={query} what="the hold-out">
        {(holdOut) => (
          <>
            <Offer
              title={
                holdOut.sealed
                  ? `The days from ${holdOut.sealed.join(" to ")} are sealed`
                  : "These prices have no sealed days"
              }
              text={`The hold-out of this price set ${timesOpened(holdOut.openings)}. It is your last fair test, so open it only for the finalists that you mean to use.`}
            >
              <Button
                icon={LockOpen}
                disabled={!holdOut.sealed || holdOut.results.length === search.finalists.length}
                onPress={() => reviewer.withName(ask)}
              >
                Open the hold-out…
              </Button>
            </Offer>
            {holdOut.results.length > 0 && (
              <div key={holdOut.results.length} ref={hasAsked ? reveal : undefined}>
                <Results holdOut={holdOut} {...search} />
              </div>
            )}
            {isAsking && (
              <OpenDialog holdOut={holdOut} {...search} onClose={() => setAsking(false)} />
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}

function Results({ holdOut, finalists }: Search & { holdOut: SearchHoldOut }) {
  return (
    <Table columns={COLUMNS}>
      {holdOut.results.map(({ finalist: place, metrics, p, opening, by, at }) => (
        <tr key={place}>
          <td>No. {place}</td>
          <td>{ratio(finalists[place - 1]?.metrics.sharpe ?? null)}</td>
          <td>{ratio(finalists[place - 1]?.held_back.metrics.sharpe ?? null)}</td>
          <td>
            <strong>{ratio(metrics.sharpe)}</strong> <Quiet>(p {pValue(p)})</Quiet>
          </td>
          <td>
            <Quiet>
              <Plain text={`Opening ${opening}, by ${by}, ${shortTime(at)}`} />
            </Quiet>
          </td>
        </tr>
      ))}
    </Table>
  );
}

function OpenDialog(props: Search & { holdOut: SearchHoldOut; onClose: () => void }) {
  const { run, finalists, holdOut, onClose } = props;
  const [ticked, setTicked] = useState<number[]>([]);
  const untested = finalists
    .map(({ expression }, i) => ({ expression, place: i + 1 }))
    .filter(({ place }) => holdOut.results.every(({ finalist }) => finalist !== place));
  const chosen = untested.map(({ place }) => place).filter((place) => ticked.includes(place));
  const close = useWhileShown(onClose);
  const open = useAction(() => backend.openHoldOut(run, chosen).then(close));
  return (
    <Dialog
      wide
      title="Open the hold-out?"
      onClose={onClose}
      buttons={
        <>
          <Button onPress={onClose}>Keep it sealed</Button>
          <Button look="primary" disabled={chosen.length === 0 || open.running} onPress={open.run}>
            Open it for {count(chosen.length, "finalist")}
          </Button>
        </>
      }
    >
      <p>
        This cannot be undone. Once you have seen a result on the sealed days, they are a weaker
        test of whatever you try next. The opening is recorded with your name, and every later
        report on this price set counts it. So far it {timesOpened(holdOut.openings)}.
      </p>
      <fieldset className={styles.choices}>
        <legend>Finalists to test</legend>
        {untested.map(({ place, expression }) => (
          <Tick
            key={place}
            label={`${place}. ${expression}`}
            value={chosen.includes(place)}
            onChange={(isChosen) =>
              setTicked(isChosen ? [...chosen, place] : chosen.filter((one) => one !== place))
            }
          />
        ))}
      </fieldset>
      {open.problem && <ProblemNotice problem={open.problem} />}
    </Dialog>
  );
}
