import { useQuery } from "@tanstack/react-query";
import { ChevronLeft, ChevronRight } from "lucide-react";
import { useState } from "react";
import type { BacktestSet, TrialOrder, TrialRow } from "../backend";
import { Button } from "../ui/Button";
import { Select } from "../ui/Form";
import { number } from "../ui/format";
import { Link, Loaded } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { Time } from "../ui/Time";
import { trialsQuery } from "./queries";
import styles from "./Tries.module.css";
import type { Bench } from "./useBench";
import { oneLine, ratio, unusualSettings } from "./words";

const PAGE = 50;
const ORDERS = [
  ["newest", "Newest"],
  ["sharpe", "Best Sharpe"],
  ["fitness", "Best fitness"],
] as const;

type Props = { set: BacktestSet; bench: Bench };

/** What people and assistants have tried on this set. Runs and searches list their own. */
export function Tries({ set, bench }: Props) {
  const [{ order, offset }, setView] = useState({ order: "newest" as TrialOrder, offset: 0 });
  const page = useQuery(trialsQuery({ prices: set.name, order, offset, limit: PAGE }));
  const turn = (pages: number) => () => setView({ order, offset: offset + pages * PAGE });
  return (
    <section className={styles.tries} aria-label="Earlier tries">
      <header>
        <h2>Earlier tries</h2>
        <Select
          hidesLabel
          label="Order of the tries"
          value={order}
          options={ORDERS}
          onChange={(order) => setView({ order, offset: 0 })}
        />
      </header>
      <Loaded inline query={page} what="the tries">
        {({ trials, total }) => (
          <>
            <p className={styles.note}>
              {bench.overlays.length > 0 ? (
                <Link onPress={bench.clearOverlays}>Stop comparing</Link>
              ) : total > 0 ? (
                "Tick to compare on the chart."
              ) : (
                "Each backtest is kept here, so that you can open it again or compare it."
              )}
              {total > 0 && <span>Sharpe</span>}
            </p>
            <ul>
              {trials.map((trial) => (
                <Try key={trial.id} trial={trial} set={set} bench={bench} />
              ))}
            </ul>
            {total > PAGE && (
              <footer>
                {number(offset + 1)} to {number(offset + trials.length)} of {number(total)}
                <Button
                  small
                  icon={ChevronLeft}
                  aria-label="Previous tries"
                  disabled={offset === 0}
                  onPress={turn(-1)}
                />
                <Button
                  small
                  icon={ChevronRight}
                  aria-label="Next tries"
                  disabled={offset + PAGE >= total}
                  onPress={turn(1)}
                />
              </footer>
            )}
          </>
        )}
      </Loaded>
    </section>
  );
}

function Try({ trial, set, bench }: Props & { trial: TrialRow }) {
  const overlay = bench.overlays.find((overlay) => overlay.trial === trial.id);
  const notes = [
    ...unusualSettings(trial.settings),
    trial.origin.kind === "assistant" && "by an assistant",
    trial.origin.kind === "command" && "by a command",
    trial.version !== set.version && "older prices",
  ].filter(Boolean);
  return (
    <li data-current={trial.id === bench.shown || undefined}>
      <input
        type="checkbox"
        aria-label={`Compare ${trial.expression.slice(0, 80)}`}
        data-colour={overlay?.colour}
        checked={overlay !== undefined}
        disabled={!overlay && !bench.canOverlay}
        onChange={(event) => bench.overlay(trial.id, event.target.checked)}
      />
      <button
        type="button"
        title={[trial.expression.slice(0, 400), ...notes].join("\n")}
        aria-current={trial.id === bench.shown}
        onClick={() => bench.open(trial)}
      >
        <code>
          <Plain text={oneLine(trial.expression)} />
        </code>
        <strong>{ratio(trial.metrics?.sharpe ?? null)}</strong>
        <small>
          {notes.map((note) => `${note} · `)}
          <Time at={trial.at} />
        </small>
      </button>
    </li>
  );
}
