// A search's part of its run's report.

import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import {
  backend,
  type CandidateId,
  type RunReport,
  type SearchJudgement,
  type SearchReport,
} from "../backend";
import { COLOURS, LineChart } from "../charts/LineChart";
import { TryOnBrain } from "../live/TryOnBrain";
import { Figure } from "../runs/report/Charts";
import { Quiet } from "../ui/Facts";
import { number } from "../ui/format";
import { Section, Table } from "../ui/Page";
import { dollars, ratio } from "../workbench/words";
import { Finalists } from "./Finalists";
import { HoldOut } from "./HoldOut";
import styles from "./Signals.module.css";
import { Stability } from "./Stability";
import { Wrapping } from "./Wrapping";

type Props = { report: RunReport; search: SearchReport; onOpen: (candidate: CandidateId) => void };

export function SearchView(props: Props) {
  const { judgement } = props.search;
  return judgement ? <Judged {...props} judgement={judgement} /> : <SoFar {...props} />;
}

function SoFar({ report, search: { leaders } }: Props) {
  if (leaders.length === 0) return null;
  return (
    <Section
      title="Best so far"
      tools={<Quiet>These may be luck, and have not been tested yet</Quiet>}
    >
      <div className={styles.figures}>
        <Table columns={["Trial", "Expression", "Sharpe"]}>
          {leaders.map(({ trial, expression, sharpe }) => (
            <tr key={trial}>
              <td>{number(trial)}</td>
              <td data-wraps>
                <Wrapping expression={expression} />
              </td>
              <td>{ratio(sharpe)}</td>
            </tr>
          ))}
        </Table>
      </div>
      <div className={styles.charts}>
        {report.charts.map((chart) => (
          <Figure key={chart.title} chart={chart} />
        ))}
      </div>
    </Section>
  );
}

function Judged({ report, search, judgement, onOpen }: Props & { judgement: SearchJudgement }) {
  const run = report.summary.run_id;
  const holdOut = useQuery({
    queryKey: ["hold-out", run],
    queryFn: () => backend.searchHoldOut(run),
  });
  const [chosen, choose] = useState(0);
  const { finalists, dates } = judgement;
  const finalist = finalists[chosen];
  const candidate = search.candidates[chosen];
  if (!finalist) return null;

  const series = finalists
    .map(({ pnl }, i) => ({ name: `No. ${i + 1}`, colour: i % COLOURS, dates, values: pnl }))
    .filter((_, i) => Math.floor(i / COLOURS) === Math.floor(chosen / COLOURS));
  return (
    <>
      <Finalists
        finalists={finalists}
        holdOut={holdOut.data?.results ?? []}
        chosen={chosen}
        onChoose={choose}
        tools={<TryOnBrain small run={run} candidates={[]} />}
      />
      <Stability
        place={chosen + 1}
        finalist={finalist}
        onOpen={candidate ? () => onOpen(candidate) : undefined}
      />
      <Section title="The finalists against luck, and over time">
        <div className={styles.charts}>
          {report.charts.map((chart) => (
            <Figure key={chart.title} chart={chart} onOpen={onOpen} />
          ))}
          <LineChart
            title="Profit and loss (PnL)"
            series={series}
            format={dollars}
            height={290}
            shaded={{ from: search.days.first_held_back, label: "Held back" }}
          />
        </div>
      </Section>
      <Section title="How it was judged">
        <dl className={styles.reasons}>
          {search.reasons.map(([label, why]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{why}</dd>
            </div>
          ))}
        </dl>
      </Section>
      <HoldOut run={run} finalists={finalists} query={holdOut} />
    </>
  );
}
