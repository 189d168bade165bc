import { useState } from "react";
import type { HandOver } from "../backend";
import { CellText } from "../review/diff/Preview";
import { StateMark } from "../review/StateMark";
import { Button } from "../ui/Button";
import { ColumnName } from "../ui/ColumnName";
import { Quiet } from "../ui/Facts";
import { capitalised, count, showMore } from "../ui/format";
import { Table } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { Time } from "../ui/Time";
import { useNouns } from "../ui/useNouns";
import styles from "./ParcelTable.module.css";
import { type Claim, claimOf, countEdits, headingOf, type Parcel } from "./parcels";

const ROWS_AT_ONCE = 10;

const VERBS: Record<Claim, string> = { take: "Take", recall: "Take back", take_over: "Take over" };

type Props = { parcel: Parcel; disabled: boolean; onClaim: (rows: HandOver[]) => void };

/** Edits that were sent together. They are taken all at once, or row by row. */
export function ParcelTable({ parcel: { first, rows }, disabled, onClaim }: Props) {
  const [shown, setShown] = useState(ROWS_AT_ONCE);
  const nouns = useNouns();
  const verb = VERBS[claimOf(first)];
  const documents = rows.reduce((sum, { documents }) => sum + documents, 0);
  return (
    <article className={styles.parcel}>
      <header>
        <div>
          <p>
            <strong>
              <Plain text={headingOf(first)} />
            </strong>{" "}
            <Quiet>
              {first.sent_at && (
                <>
                  · <Time at={first.sent_at} />
                </>
              )}
              {documents > 0 && ` · ${count(documents, "document")}`}
            </Quiet>
          </p>
          {first.note && (
            <p>
              <Plain text={`“${first.note}”`} />
            </p>
          )}
        </div>
        <Button
          look={claimOf(first) === "take" ? "primary" : "plain"}
          disabled={disabled}
          onPress={() => onClaim(rows)}
        >
          {verb} {count(countEdits(rows), "edit")}
        </Button>
      </header>
      <Table columns={[capitalised(nouns.row), "Column", "Before", "After", ""]}>
        {rows.slice(0, shown).flatMap((row) =>
          row.edits.map((edit, place) => (
            <tr key={edit.uid}>
              <td title={[row.group, row.title].filter(Boolean).join(" · ")}>
                {place === 0 && (
                  <>
                    <strong>
                      <Plain text={row.label} />
                    </strong>
                    {row.is_new_row && <Quiet> · new</Quiet>}
                  </>
                )}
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
                {edit.state !== "proposed" && (
                  <StateMark
                    state={edit.state}
                    word={row.may_land ? "Being published" : undefined}
                  />
                )}{" "}
                {place === 0 && rows.length > 1 && (
                  <Button
                    look="quiet"
                    small
                    aria-label={`${verb} ${row.label}`}
                    disabled={disabled}
                    onPress={() => onClaim([row])}
                  >
                    {verb}
                  </Button>
                )}
              </td>
            </tr>
          )),
        )}
      </Table>
      {rows.length > shown && (
        <Button small onPress={() => setShown(shown + 10 * ROWS_AT_ONCE)}>
          {showMore(rows.length - shown, nouns.row)}
        </Button>
      )}
    </article>
  );
}
