import { Send } from "lucide-react";
import type { EditView, PublishPlan } from "../backend";
import { CellText } from "../review/diff/Preview";
import { useNavigate } from "../shell/routes";
import { Button } from "../ui/Button";
import { ColumnName } from "../ui/ColumnName";
import { Quiet } from "../ui/Facts";
import { capitalised, count } from "../ui/format";
import { Notice } from "../ui/Notice";
import { Lead, Section, Table } from "../ui/Page";
import { Path } from "../ui/Path";
import { Plain } from "../ui/Plain";
import { useNouns } from "../ui/useNouns";

type Props = { plan: PublishPlan; onPublish: () => void; onBack: () => void };

/** Exactly what publishing will write, and what it will leave out. */
export function Plan({ plan, onPublish, onBack }: Props) {
  const { changes, skipped, awaiting_review } = plan;
  const navigate = useNavigate();
  const newRows = new Set(changes.flatMap(({ new_row }) => new_row ?? []));
  const left =
    awaiting_review > 0 &&
    ` This leaves out ${count(awaiting_review, "edit")} that you have not reviewed yet.`;
  return (
    <>
      <Lead
        title={changes.length > 0 ? "Ready to publish" : "Nothing is left to publish"}
        text={
          <>
            Alpha Desk has just synced with <Path path={plan.origin} />.{left}
          </>
        }
      >
        <Button onPress={onBack}>Back</Button>
        <Button look="primary" icon={Send} disabled={changes.length === 0} onPress={onPublish}>
          Publish {count(changes.length, "edit")}
        </Button>
      </Lead>
      {[...new Set(plan.warnings)].map((warning) => (
        <Notice key={warning} tone="warn" title={warning} />
      ))}
      {newRows.size > 0 && (
        <Notice
          tone="accent"
          title={`This adds ${count(newRows.size, "new row")}, which cannot be reverted.`}
        />
      )}
      {skipped.length > 0 && (
        <Section
          title="Will be skipped, because the database has changed"
          tools={
            <Button small onPress={() => navigate({ screen: "review", view: "conflict" })}>
              Settle {count(skipped.length, "conflict")}
            </Button>
          }
        >
          <Edits edits={skipped} columns={["Theirs, which stays", "Ours"]} />
        </Section>
      )}
      {changes.length > 0 && (
        <Section title="Will change">
          <Edits edits={changes} columns={["Now", "After publishing"]} />
        </Section>
      )}
    </>
  );
}

function Edits({ edits, columns }: { edits: EditView[]; columns: [string, string] }) {
  const nouns = useNouns();
  return (
    <Table columns={[capitalised(nouns.row), "Column", ...columns, "Approved by"]}>
      {edits.map((edit) => (
        <tr key={edit.id}>
          <td>
            <strong>
              <Plain text={edit.label} />
            </strong>
          </td>
          <td>
            <ColumnName name={edit.column} />
          </td>
          <td data-fills>
            {edit.new_row !== null && edit.state !== "conflict" ? (
              <Quiet>A new {edit.noun}</Quiet>
            ) : edit.row_present ? (
              <CellText value={edit.state === "conflict" ? edit.at_origin : edit.before} />
            ) : (
              <Plain
                text={edit.row_now ? `Its key now belongs to: ${edit.row_now}` : "The row is gone"}
              />
            )}
          </td>
          <td data-fills>
            {edit.kind === "append" && "Adds "}
            <CellText value={edit.after} />
          </td>
          <td>
            <Plain text={edit.decision?.by ?? ""} />
          </td>
        </tr>
      ))}
    </Table>
  );
}
