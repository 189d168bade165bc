// The decisions that have come back from colleagues.

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { backend } from "../backend";
import { CellText } from "../review/diff/Preview";
import { StateMark } from "../review/StateMark";
import { Button } from "../ui/Button";
import { ColumnName } from "../ui/ColumnName";
import { Quiet } from "../ui/Facts";
import { capitalised } from "../ui/format";
import { Section, Table } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { Time } from "../ui/Time";
import { useNouns } from "../ui/useNouns";

const AT_ONCE = 50;

export function useSettledEdits() {
  const [limit, setLimit] = useState(AT_ONCE);
  const edits = useQuery({
    queryKey: ["team", "settled", limit],
    queryFn: () => backend.settledByColleagues(limit),
    placeholderData: keepPreviousData,
  }).data;
  const onShowOlder = () => setLimit(limit + 5 * AT_ONCE);
  return { edits, onShowOlder: edits?.length === limit ? onShowOlder : undefined };
}

export function Settled({ edits, onShowOlder }: ReturnType<typeof useSettledEdits>) {
  const nouns = useNouns();
  if (!edits?.length) return null;
  const older = onShowOlder && (
    <Button look="quiet" small onPress={onShowOlder}>
      Show older
    </Button>
  );
  return (
    <Section title="Decided by colleagues" tools={older}>
      <Table columns={[capitalised(nouns.row), "Column", "Value", "Outcome", "Reason", "By"]}>
        {edits.map(({ id, label, column, kind, after, state, decision, holder }) => (
          <tr key={id}>
            <td>
              <strong>
                <Plain text={label} />
              </strong>
            </td>
            <td>
              <ColumnName name={column} />
            </td>
            <td data-fills>
              {kind === "append" && "Adds "}
              <CellText value={after} />
            </td>
            <td>
              <StateMark state={state} />
            </td>
            <td data-fills data-wraps>
              {decision?.reason && <Plain text={`“${decision.reason}”`} />}
            </td>
            <td>
              <Plain text={decision?.by ?? holder ?? ""} />{" "}
              {decision && (
                <Quiet>
                  · <Time at={decision.at} />
                </Quiet>
              )}
            </td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}
