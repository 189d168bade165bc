import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { backend, type Cell, type CellValue, type RowPage } from "../backend";
import { isFromOutside, storiesOf } from "../history/stories";
import { WhoAndWhy } from "../history/WhoAndWhy";
import { textOf } from "../review/diff/change";
import { CellText } from "../review/diff/Preview";
import { StateMark } from "../review/StateMark";
import { useReviewer } from "../reviewer/Reviewer";
import { rowEventsQuery, useIsInTeam } from "../team/queries";
import { Button } from "../ui/Button";
import { ColumnName } from "../ui/ColumnName";
import { columnLabel } from "../ui/columns";
import { Section, Table } from "../ui/Page";
import { Whole } from "../ui/Whole";
import { useReferents } from "./useReferents";
import { ValueDialog } from "./ValueDialog";

/** A row's cells, each with the value that waits for it and a way to propose another. */
export function Values({ page: { row, label, cells, new_row } }: { page: RowPage }) {
  const { withName } = useReviewer();
  const [editing, setEditing] = useState<Cell | null>(null);
  const [explained, setExplained] = useState<string | null>(null);
  const events = useQuery({ ...rowEventsQuery(row), enabled: useIsInTeam() });
  const storiesIn = ({ column }: Cell) =>
    storiesOf((events.isEnabled && events.data) || [], column);
  const outsideChangeIn = (cell: Cell) => {
    const held = storiesIn(cell).find(({ last }) => last.state === "landed" || isFromOutside(last));
    return (
      held &&
      isFromOutside(held.last) && (
        <>
          {" "}
          <StateMark state={held.last.state} word={held.last.what} />
        </>
      )
    );
  };
  const appends = editing?.rule?.name === "notes";
  return (
    <Section title="Values">
      <Table columns={["Column", new_row ? "To be added" : "In the database", "Waiting edit", ""]}>
        {cells.map((cell) => (
          <tr key={cell.column}>
            <td>
              <ColumnName name={cell.column} />
            </td>
            <td data-fills>
              <Value table={row.table} cell={cell} value={cell.value} />
              {outsideChangeIn(cell)}
            </td>
            <td data-fills>
              {cell.waiting && (
                <>
                  <StateMark state={cell.waiting.state} />{" "}
                  <Value table={row.table} cell={cell} value={cell.waiting.value} />
                </>
              )}
            </td>
            <td>
              {storiesIn(cell).length > 0 && (
                <Button
                  look="quiet"
                  small
                  aria-label={`Who and why: ${columnLabel(cell.column)}`}
                  onPress={() => setExplained(cell.column)}
                >
                  Who and why
                </Button>
              )}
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
      {explained !== null && (
        <WhoAndWhy row={row} label={label} column={explained} onClose={() => setExplained(null)} />
      )}
      {editing?.rule && (
        <ValueDialog
          title={`Propose a value for ${label}`}
          table={row.table}
          column={editing.column}
          rule={editing.rule.name}
          initial={appends ? "" : textOf(editing.value)}
          hint={`This column takes ${editing.rule.expected}.${appends ? "" : " Leave it empty to clear the cell."} You then approve the edit under Review.`}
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

function Value({ table, cell, value }: { table: string; cell: Cell; value: CellValue }) {
  const text = textOf(useReferents(table, cell.column, cell.rule?.name)(value));
  return text === "" ? <CellText value={value} /> : <Whole text={text} />;
}
