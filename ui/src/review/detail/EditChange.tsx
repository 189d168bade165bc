import { useMemo } from "react";
import type { EditView } from "../../backend";
import { useReferents } from "../../rows/useReferents";
import { Notice } from "../../ui/Notice";
import { changeOf, compare, sideOf, textOf } from "../diff/change";
import { Diff, Original } from "../diff/Diff";
import { compareKeys } from "../diff/json";
import { Keys } from "../diff/Keys";
import { EvidencePanel } from "../evidence/EvidencePanel";
import { isLost } from "../LostValues";
import { warningsOf } from "../warnings";
import styles from "./Detail.module.css";
import { SameRow } from "./SameRow";

type Props = { edit: EditView; compact?: boolean; onTake?: () => void };

/** What an edit would do, and what speaks for and against it. A conflict shows all three values. */
export function EditChange({ edit, compact, onTake }: Props) {
  const hasCell = edit.row_present && edit.attention?.code !== "column_gone";
  const contested =
    (edit.state === "conflict" || isLost(edit)) && edit.kind !== "append" && hasCell;
  const loses = contested ? edit.at_origin : edit.before;
  const labels: [string, string] | undefined = contested ? ["Theirs", "Ours"] : undefined;
  const named = useReferents(edit.table, edit.column, edit.rule);
  const change = useMemo(() => {
    const [before, after] = [named(loses), named(edit.after)];
    return contested ? compare(before, after) : changeOf({ kind: edit.kind, before, after });
  }, [edit, contested, loses, named]);
  const keys = edit.rule === "response" && compareKeys(textOf(loses), textOf(edit.after));
  return (
    <div className={styles.change}>
      {contested && (
        <Original side={sideOf(named(edit.before))} compact={compact || change.kind === "lines"} />
      )}
      {contested && !keys && change.kind === "lines" && (
        <p>Their lines are marked with −, and ours with +.</p>
      )}
      {keys ? (
        <Keys keys={keys} labels={labels} />
      ) : (
        <Diff change={change} labels={labels} compact={compact} />
      )}
      {warningsOf(edit).map((warning) => (
        <Notice key={warning} tone="warn" title={warning} />
      ))}
      {edit.state === "conflict" && edit.row_now && !compact && (
        <SameRow edit={edit} now={edit.row_now} />
      )}
      <EvidencePanel edit={edit} compact={compact} onTake={onTake} />
    </div>
  );
}
