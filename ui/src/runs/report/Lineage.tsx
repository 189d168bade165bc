import { backend, type CandidateId, type LineageRow, type RunId } from "../../backend";
import { Quiet } from "../../ui/Facts";
import { ProblemNotice } from "../../ui/Notice";
import { Section } from "../../ui/Page";
import { ratio } from "../../workbench/words";
import { CandidateLine, More } from "./CandidateTable";
import styles from "./CandidateTable.module.css";
import { COLUMNS } from "./order";
import { usePages } from "./usePages";

export function Lineage({ run, onOpen }: { run: RunId; onOpen: (id: CandidateId) => void }) {
  const { rows, left, showMore, problem } = usePages({
    queryKey: ["report", run, "lineage"],
    atFirst: 12,
    read: (range) => backend.lineagePage(run, range),
    idOf: (row) => row.candidate.id,
  });
  if (problem) return <ProblemNotice problem={problem} />;
  if (!rows?.length) return null;
  return (
    <Section
      title="Repairs"
      tools={<Quiet>Each is listed under the candidate that it tries to improve</Quiet>}
    >
      <table className={styles.table}>
        <thead>
          <tr>
            {Object.values({ ...COLUMNS, reason: "Change" }).map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <CandidateLine
              key={row.candidate.id}
              candidate={row.candidate}
              depth={row.depth}
              why={change(row)}
              onOpen={onOpen}
            />
          ))}
        </tbody>
      </table>
      <More left={left} onPress={showMore} />
    </Section>
  );
}

function change({ changed_dimension, sharpe_change: by }: LineageRow): string {
  const moved = by === null ? "" : `: Sharpe ${by >= 0 ? "+" : ""}${ratio(by)}`;
  return `${changed_dimension ?? ""}${moved}`;
}
