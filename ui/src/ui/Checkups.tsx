import { CircleCheck, CircleDashed, CircleX, TriangleAlert } from "lucide-react";
import type { Checkup, Health } from "../backend";
import { Quiet } from "./Facts";
import { hintOf } from "./hints";
import { type Look, Mark } from "./Mark";
import { Prose } from "./Notice";
import { Table } from "./Page";

const LOOKS: Record<Health, Look> = {
  ok: { word: "Works", tone: "good", icon: CircleCheck },
  warning: { word: "Warning", tone: "warn", icon: TriangleAlert },
  failed: { word: "Failed", tone: "bad", icon: CircleX },
  skipped: { word: "Skipped", tone: "quiet", icon: CircleDashed },
};

/** The commands' names for these checks are the manual's terms, which a newcomer does not know. */
const NAMES: Partial<Record<string, string>> = {
  Origin: "Team’s database",
  Replica: "Your copy",
  "Review ledger": "Saved edits",
  "Research ledger": "Saved research",
  Sidecar: "Assistants’ tools",
};

export function Checkups({ checkups }: { checkups: Checkup[] }) {
  return (
    <Table prose columns={["Check", "Result", "What was seen"]}>
      {checkups.map(({ name, health, detail, fix, code }) => (
        <tr key={name + detail}>
          <td>{NAMES[name] ?? name}</td>
          <td>
            <Mark {...LOOKS[health]} />
          </td>
          <td data-wraps>
            <Quiet>
              <Prose text={detail} />
            </Quiet>
            {fix && (
              <p>
                <Prose text={hintOf({ code, hint: fix })} />
              </p>
            )}
          </td>
        </tr>
      ))}
    </Table>
  );
}
