// The lists of an import's preview.

import { type ReactNode, useState } from "react";
import type { ChangeKind, LineFault, SheetChange } from "../backend";
import { CellText } from "../review/diff/Preview";
import { Button } from "../ui/Button";
import { ColumnName } from "../ui/ColumnName";
import { columnLabel } from "../ui/columns";
import { Quiet } from "../ui/Facts";
import { Row, Tick } from "../ui/Form";
import { capitalised, number, showMore } from "../ui/format";
import { Table } from "../ui/Page";
import { Plain } from "../ui/Plain";
import styles from "./Lists.module.css";

const AT_ONCE = 200;

/** What to call all of a kind, and one of it. */
const KINDS: Record<ChangeKind, readonly [string, string]> = {
  contested: ["Changed by a colleague too", "Also changed"],
  puts_back: ["Undo a colleague’s change", "Undoes"],
  overwrites: ["Overwrite a value", "Overwrites"],
  clears: ["Clear a value", "Clears"],
  fills: ["Fill an empty cell", "Fills"],
};

type Props = {
  changes: SheetChange[];
  isTicked: (change: SheetChange) => boolean;
  onTick: (changes: SheetChange[], tick: boolean) => void;
};

export function Changes({ changes, isTicked, onTick }: Props) {
  const byKind = (Object.keys(KINDS) as ChangeKind[])
    .map((kind) => [kind, changes.filter((change) => change.kind === kind)] as const)
    .filter(([, ofKind]) => ofKind.length > 0);
  if (byKind.length === 0) return <Quiet>The file changes nothing.</Quiet>;
  return (
    <>
      <Row>
        {byKind.map(([kind, ofKind]) => (
          <Tick
            key={kind}
            label={`${KINDS[kind][0]} (${number(ofKind.length)})`}
            value={ofKind.every(isTicked)}
            onChange={(tick) => onTick(ofKind, tick)}
          />
        ))}
      </Row>
      <Listed
        columns={["Row", "Column", "In the database", "In the file", "Effect"]}
        all={byKind.flatMap(([, ofKind]) => ofKind)}
      >
        {(change) => (
          <>
            <td title={`Row ${change.line} of the file`}>
              <Tick
                label={change.label}
                aria-label={`${change.label}: ${columnLabel(change.column)}`}
                value={isTicked(change)}
                onChange={(tick) => onTick([change], tick)}
              />
            </td>
            <td>
              <ColumnName name={change.column} />
            </td>
            <td data-fills>
              <CellText value={change.before || null} />
            </td>
            <td data-fills>
              <CellText value={change.value} />
            </td>
            <td data-kind={change.kind}>{KINDS[change.kind][1]}</td>
          </>
        )}
      </Listed>
    </>
  );
}

export function Faults({ faults }: { faults: LineFault[] }) {
  return (
    <Listed prose columns={["In the file", "Row", "Why"]} all={faults}>
      {({ line, label, column, fault }) => (
        <>
          <td>
            <Quiet>Row {line}</Quiet>
          </td>
          <td>
            <Plain text={label} />
          </td>
          <td data-wraps>
            <Plain text={column ? `${columnLabel(column)}: ${fault}` : capitalised(fault)} />
          </td>
        </>
      )}
    </Listed>
  );
}

type ListedProps<Item> = {
  columns: string[];
  prose?: boolean;
  all: Item[];
  children: (item: Item) => ReactNode;
};

function Listed<Item>({ all, children, ...table }: ListedProps<Item>) {
  const [limit, setLimit] = useState(AT_ONCE);
  return (
    <div className={styles.listed}>
      <Table {...table}>
        {all.slice(0, limit).map((item, place) => (
          <tr key={place}>{children(item)}</tr>
        ))}
      </Table>
      {all.length > limit && (
        <Button look="quiet" onPress={() => setLimit(limit + 5 * AT_ONCE)}>
          {showMore(all.length - limit, "line")}
        </Button>
      )}
    </div>
  );
}
