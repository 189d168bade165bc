import { backend, type EditView, type RowPage } from "../backend";
import { type Outcome, useOutcome } from "../delivery/useOutcome";
import { CellText } from "../review/diff/Preview";
import { EditMark } from "../review/StateMark";
import { useReviewer } from "../reviewer/Reviewer";
import { Button } from "../ui/Button";
import { ColumnName } from "../ui/ColumnName";
import { columnLabel } from "../ui/columns";
import { Quiet } from "../ui/Facts";
import { Section, Table } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { Time } from "../ui/Time";

export function RowHistory({ page: { edits, has_older_edits } }: { page: RowPage }) {
  const { withName } = useReviewer();
  const { run, running, notice } = useOutcome();
  async function revert({ id, revision, column }: EditView): Promise<Outcome> {
    await backend.decide({ kind: "undo" }, [{ id, revision }], {});
    return {
      tone: "good",
      title: `Proposed putting ${columnLabel(column)} back`,
      detail: "Approve it under Review, like any other edit.",
    };
  }
  return (
    <>
      {notice}
      <Section
        title="History on this computer"
        tools={has_older_edits && <Quiet>Older edits are under History</Quiet>}
      >
        <Table columns={["Proposed", "Column", "Before", "After", "By", "State", ""]}>
          {edits.map((edit) => (
            <tr key={edit.id}>
              <td>
                <Quiet>
                  <Time at={edit.proposed_at} />
                </Quiet>
              </td>
              <td>
                <ColumnName name={edit.column} />
              </td>
              <td data-fills>
                <CellText value={edit.before} />
              </td>
              <td data-fills>
                {edit.kind === "append" && "Adds "}
                <CellText value={edit.after} />
              </td>
              <td>
                <Plain text={edit.client} />
              </td>
              <td title={edit.decision?.reason ?? undefined}>
                <EditMark edit={edit} />
              </td>
              <td>
                {edit.has_left && edit.can.undo && (
                  <Button
                    look="quiet"
                    small
                    disabled={running}
                    onPress={() => withName(() => run(() => revert(edit)))}
                  >
                    Revert
                  </Button>
                )}
              </td>
            </tr>
          ))}
        </Table>
      </Section>
    </>
  );
}
