import { useState } from "react";
import type { CandidateView } from "../../backend";
import { Quiet } from "../../ui/Facts";
import { Section } from "../../ui/Page";
import { ratio } from "../looks";
import { CandidateRow, More } from "./CandidateTable";
import styles from "./CandidateTable.module.css";
import { COLUMNS } from "./order";

type Node = { one: CandidateView; depth: number; parent?: CandidateView };

export function Lineage({
  candidates,
  onOpen,
}: {
  candidates: CandidateView[];
  onOpen: (id: string) => void;
}) {
  const [limit, setLimit] = useState(12);
  const nodes = families(candidates);
  return (
    nodes.length > 0 && (
      <Section title="Lineage" tools={<Quiet>Each child under its parent</Quiet>}>
        <table className={styles.table}>
          <thead>
            <tr>
              {Object.keys(COLUMNS).map((name) => (
                <th key={name}>{name === "Why" ? "Change" : name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {nodes.slice(0, limit).map(({ one, depth, parent }) => (
              <CandidateRow
                key={one.id}
                candidate={one}
                depth={depth}
                why={parent ? change(parent, one) : ""}
                onOpen={onOpen}
              />
            ))}
          </tbody>
        </table>
        <More left={nodes.length - limit} onPress={() => setLimit(limit + 250)} />
      </Section>
    )
  );
}

/** Each root that has children, followed by all that descend from it. */
function families(candidates: CandidateView[]): Node[] {
  const children = new Map<string | null, CandidateView[]>();
  for (const one of candidates) {
    const siblings = children.get(one.parent_candidate_id) ?? [];
    siblings.push(one);
    children.set(one.parent_candidate_id, siblings);
  }
  const from = (node: Node): Node[] => [
    node,
    ...(children.get(node.one.id) ?? []).flatMap((one) =>
      from({ one, depth: node.depth + 1, parent: node.one }),
    ),
  ];
  return (children.get(null) ?? [])
    .filter(({ id }) => children.has(id))
    .flatMap((one) => from({ one, depth: 0 }));
}

function change(parent: CandidateView, child: CandidateView): string {
  const [before, now] = [parent.metrics?.sharpe, child.metrics?.sharpe];
  const moved =
    before == null || now == null
      ? ""
      : `: Sharpe ${now >= before ? "+" : ""}${ratio(now - before)}`;
  return `${child.changed_dimension}${moved}`;
}
