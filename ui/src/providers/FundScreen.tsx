// One fund: its values, its documents and its history.

import { useQuery } from "@tanstack/react-query";
import { ArrowLeft } from "lucide-react";
import { useState } from "react";
import { backend, type Cell, type EditView, type FundPage } from "../backend";
import { useEdits } from "../backend/queries";
import { type Outcome, useOutcome } from "../delivery/useOutcome";
import { hasLeft } from "../review/choices";
import { textOf } from "../review/diff/change";
import { CellText } from "../review/diff/Preview";
import { StateMark } from "../review/StateMark";
import { ValueDialog } from "../review/ValueDialog";
import { useReviewer } from "../reviewer/Reviewer";
import { useNavigate } from "../shell/routes";
import { Button } from "../ui/Button";
import { Quiet } from "../ui/Facts";
import { Lead, Loaded, Page, Section, Table } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { Screen } from "../ui/Screen";
import { Time } from "../ui/Time";
import { Documents } from "./Documents";

const TABLE = "FundsDataSets";

export function FundScreen({ fund }: { fund: number }) {
  const navigate = useNavigate();
  const page = useQuery({ queryKey: ["fund", fund], queryFn: () => backend.fundPage(fund) });
  const all = useEdits().data?.edits ?? [];
  const edits = all.filter((edit) => edit.key === fund && edit.table === TABLE && edit.row_present);
  return (
    <Screen title="Fund" about="Its values at the origin, its documents and its edits">
      <Loaded query={page} what="the fund">
        {(page) => (
          <Page wide>
            <Lead title={<Plain text={page.label} />} text={<Plain text={page.name} />}>
              <Button
                icon={ArrowLeft}
                onPress={() => navigate({ screen: "providers", provider: page.provider })}
              >
                <Plain text={page.provider || "Providers"} />
              </Button>
            </Lead>
            <Documents fund={fund} page={page} />
            {edits.length > 0 && <Edits edits={edits} />}
            <Values fund={fund} page={page} edits={edits} />
          </Page>
        )}
      </Loaded>
    </Screen>
  );
}

function Values({ fund, page, edits }: { fund: number; page: FundPage; edits: EditView[] }) {
  const { withName } = useReviewer();
  const [editing, setEditing] = useState<Cell | null>(null);
  const waiting = (column: string) =>
    edits.findLast(
      (edit) => edit.column === column && ["proposed", "approved", "conflict"].includes(edit.state),
    );
  const adds = editing?.column === "Notes";
  return (
    <Section title="Values">
      <Table columns={["Column", "At the origin", "Waiting", ""]}>
        {page.cells.map((cell) => {
          const edit = waiting(cell.column);
          return (
            <tr key={cell.column}>
              <td>{cell.column}</td>
              <td data-fills>
                <CellText value={cell.value} />
              </td>
              <td data-fills>
                {edit && (
                  <>
                    <StateMark state={edit.state} /> <CellText value={edit.after} />
                  </>
                )}
              </td>
              <td>
                {cell.expected && (
                  <Button
                    look="quiet"
                    small
                    aria-label={`Change ${cell.column}`}
                    onPress={() => withName(() => setEditing(cell))}
                  >
                    Change
                  </Button>
                )}
              </td>
            </tr>
          );
        })}
      </Table>
      {editing && (
        <ValueDialog
          title={`Propose a value for ${page.label}`}
          column={editing.column}
          initial={adds ? "" : textOf(editing.value)}
          hint={`Expected: ${editing.expected}.${adds ? "" : " Leave it empty to clear the cell."} It then awaits approval like any other edit.`}
          asksForSource
          propose={(value, source) =>
            backend.proposeValue({ table: TABLE, key: fund, column: editing.column, value, source })
          }
          onDone={() => setEditing(null)}
        />
      )}
    </Section>
  );
}

function Edits({ edits }: { edits: EditView[] }) {
  const { withName } = useReviewer();
  const { run, running, notice } = useOutcome();
  async function revert({ id, revision, column }: EditView): Promise<Outcome> {
    await backend.decide({ kind: "undo" }, [{ id, revision }]);
    return {
      tone: "good",
      title: `Proposed putting ${column} back`,
      detail: "Approve it under To review, like any other edit.",
    };
  }
  return (
    <>
      {notice}
      <Section title="History on this computer">
        <Table columns={["Proposed", "Column", "Before", "After", "By", "State", ""]}>
          {edits.toReversed().map((edit) => (
            <tr key={edit.id}>
              <td>
                <Quiet>
                  <Time at={edit.proposed_at} />
                </Quiet>
              </td>
              <td>{edit.column}</td>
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
                <StateMark state={edit.state} />
              </td>
              <td>
                {hasLeft(edit) && edit.can.undo && (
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
