import { useState } from "react";
import { backend, type Cell, type CellValue, type RowPage } from "../backend";
import { textOf } from "../review/diff/change";
import { CellText } from "../review/diff/Preview";
import { StateMark } from "../review/StateMark";
import { useReviewer } from "../reviewer/Reviewer";
import { Button } from "../ui/Button";
import { ColumnName } from "../ui/ColumnName";
import { columnLabel } from "../ui/columns";
import { Section, Table } from "../ui/Page";
import { Whole } from "../ui/Whole";
import { ValueDialog } from "./ValueDialog";

/** A row's cells, each with the value that waits for it and a way to propose another. */
export function Values({ page: { row, label, cells, new_row } }: { page: RowPage }) {
  const { withName } = useReviewer();
  const [editing, setEditing] = useState<Cell | null>(null);
  const appends = editing?.rule?.name === "notes";
  return (
    <Section title="Values">
      <Table columns={["Column", new_row ? "To be added" : "At the origin", "Waiting", ""]}>
        {cells.map((cell) => (
          <tr key={cell.column}>
            <td>
              <ColumnName name={cell.column} />
            </td>
            <td data-fills>
              <Value value={cell.value} />
            </td>
            <td data-fills>
              {cell.waiting && (
                <>
                  <StateMark state={cell.waiting.state} /> <Value value={cell.waiting.value} />
                </>
              )}
            </td>
            <td>
              {cell.rule && (
                <Button
                  look="quiet"
                  small
                  aria-label={`Change ${columnLabel(cell.column)}`}
                  onPress={() => withName(() => setEditing(cell))}
                >
                  Change
                </Button>
              )}
            </td>
          </tr>
        ))}
      </Table>
      {editing?.rule && (
        <ValueDialog
          title={`Propose a value for ${label}`}
          table={row.table}
          column={editing.column}
          rule={editing.rule.name}
          initial={appends ? "" : textOf(editing.value)}
          hint={`Expected: ${editing.rule.expected}.${appends ? "" : " Leave it empty to clear the cell."} It then awaits approval like any other edit.`}
          asksForSource
          propose={(value, source) =>
            backend.proposeValue({ row, column: editing.column, value, source })
          }
          onDone={() => setEditing(null)}
        />
      )}
    </Section>
  );
}

function Value({ value }: { value: CellValue }) {
  const text = textOf(value);
  return text === "" ? <CellText value={value} /> : <Whole text={text} />;
}
