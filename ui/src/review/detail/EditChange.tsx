import { useMemo } from "react";
import type { EditView } from "../../backend";
import { Notice } from "../../ui/Notice";
import { changeOf, compare } from "../diff/change";
import { Diff } from "../diff/Diff";
import { warningsOf } from "../warnings";
import styles from "./Detail.module.css";

/** What an edit would do, with its warnings. A conflict is set against the origin's value. */
export function EditChange({ edit, compact }: { edit: EditView; compact?: boolean }) {
  const contested = edit.state === "conflict" && edit.kind !== "append";
  const change = useMemo(
    () => (contested ? compare(edit.at_origin, edit.after) : changeOf(edit)),
    [edit, contested],
  );
  return (
    <div className={styles.change}>
      {contested && change.kind === "lines" && <p>Theirs is marked −, and ours +.</p>}
      <Diff change={change} labels={contested ? ["Theirs", "Ours"] : undefined} compact={compact} />
      {warningsOf(edit).map((warning) => (
        <Notice key={warning} tone="warn" title={warning} />
      ))}
    </div>
  );
}
