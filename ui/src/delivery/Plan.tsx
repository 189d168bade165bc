import { Send } from "lucide-react";
import type { EditView, PublishPlan } from "../backend";
import { CellText } from "../review/diff/Preview";
import { useNavigate } from "../shell/routes";
import { Button } from "../ui/Button";
import { count } from "../ui/format";
import { Lead, Section, Table } from "../ui/Page";
import { Path } from "../ui/Path";
import { Plain } from "../ui/Plain";

type Props = { plan: PublishPlan; onPublish: () => void; onBack: () => void };

/** Exactly what publishing will write, and what it will leave out. */
export function Plan({ plan, onPublish, onBack }: Props) {
  const { changes, skipped, awaiting_review } = plan;
  const navigate = useNavigate();
  const left =
    awaiting_review > 0 && ` Not included: ${count(awaiting_review, "edit")} still to review.`;
  return (
    <>
      <Lead
        title={changes.length > 0 ? "Ready to publish" : "Nothing is left to publish"}
        text={
          <>
            Synced with <Path path={plan.origin} />.{left}
          </>
        }
      >
        <Button onPress={onBack}>Back</Button>
        <Button look="primary" icon={Send} disabled={changes.length === 0} onPress={onPublish}>
          Publish {count(changes.length, "edit")}
        </Button>
      </Lead>
      {skipped.length > 0 && (
        <Section
          title="Will be skipped, because the origin has changed"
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
  return (
    <Table columns={["Fund", "Column", ...columns, "Approved by"]}>
      {edits.map((edit) => (
        <tr key={edit.id}>
          <td>
            <strong>
              <Plain text={edit.label} />
            </strong>
          </td>
          <td>{edit.column}</td>
          <td data-fills>
            {edit.row_present ? (
              <CellText value={edit.state === "conflict" ? edit.at_origin : edit.before} />
            ) : (
              <Plain
                text={edit.row_now ? `Its ID now names: ${edit.row_now}` : "The row is gone"}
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
