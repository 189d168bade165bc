import { useMemo } from "react";
import type { EditView } from "../../backend";
import { Notice } from "../../ui/Notice";
import { changeOf, compare, sideOf, textOf } from "../diff/change";
import { Diff, Original } from "../diff/Diff";
import { compareKeys } from "../diff/json";
import { Keys } from "../diff/Keys";
import { EvidencePanel } from "../evidence/EvidencePanel";
import { warningsOf } from "../warnings";
import styles from "./Detail.module.css";

type Props = { edit: EditView; compact?: boolean; onTake?: () => void };

/** What an edit would do, and what speaks for and against it. A conflict shows all three values. */
export function EditChange({ edit, compact, onTake }: Props) {
  const contested = edit.state === "conflict" && edit.kind !== "append" && edit.row_present;
  const loses = contested ? edit.at_origin : edit.before;
  const labels: [string, string] | undefined = contested ? ["Theirs", "Ours"] : undefined;
  const change = useMemo(
    () => (contested ? compare(loses, edit.after) : changeOf(edit)),
    [edit, contested, loses],
  );
  const keys = edit.column === "ChatGPTResponse" && compareKeys(textOf(loses), textOf(edit.after));
  return (
    <div className={styles.change}>
      {contested && (
        <Original side={sideOf(edit.before)} compact={compact || change.kind === "lines"} />
      )}
      {contested && !keys && change.kind === "lines" && <p>Theirs is marked −, and ours +.</p>}
      {keys ? (
        <Keys keys={keys} labels={labels} />
      ) : (
        <Diff change={change} labels={labels} compact={compact} />
      )}
      {warningsOf(edit).map((warning) => (
        <Notice key={warning} tone="warn" title={warning} />
      ))}
      <EvidencePanel edit={edit} compact={compact} onTake={onTake} />
    </div>
  );
}
