import { ArrowRight, TriangleAlert } from "lucide-react";
import type { EditView } from "../../backend";
import { Button } from "../../ui/Button";
import { ColumnName } from "../../ui/ColumnName";
import { count } from "../../ui/format";
import { Plain } from "../../ui/Plain";
import { type Choice, eligible, isOneNewRow, unhindered } from "../choices";
import { textOf } from "../diff/change";
import { Preview } from "../diff/Preview";
import { EvidenceIcon } from "../evidence/EvidencePanel";
import { EditMark } from "../StateMark";
import { isAway } from "../views";
import { warningsOf } from "../warnings";
import styles from "./RowEdits.module.css";

type Props = {
  edits: EditView[];
  current: EditView;
  onShow: (id: number) => void;
  onChoose: (choice: Choice, edits: EditView[]) => void;
};

/** A line for each edit of a row, so that the row can be read and decided as a whole. */
export function RowEdits({ edits, current, onShow, onChoose }: Props) {
  const [approvable, rejectable] = [unhindered("approve", edits), eligible("reject", edits)];
  const isNew = isOneNewRow(edits);
  return (
    <section>
      <header className={styles.header}>
        <h3>
          {isNew
            ? `${count(edits.length, "value")} of this new`
            : `${count(edits.length, "edit")} to this`}{" "}
          {current.noun}
        </h3>
        {!isNew && approvable.length > 0 && rejectable.length > 0 && (
          <>
            <Button small shortcut="rejectRow" onPress={() => onChoose("reject", edits)}>
              Reject {rejectable.length}
            </Button>
            <Button small shortcut="approveRow" onPress={() => onChoose("approve", edits)}>
              Approve {count(approvable.length, "edit")}
            </Button>
          </>
        )}
      </header>
      {edits.map((edit) => {
        const replaced = edit.kind === "append" ? "" : textOf(edit.before).slice(0, 60);
        return (
          <button
            key={edit.id}
            type="button"
            className={styles.row}
            // The list is the keyboard's way to these edits.
            tabIndex={-1}
            aria-current={edit.id === current.id}
            onClick={() => onShow(edit.id)}
          >
            <span className={styles.column}>
              <ColumnName name={edit.column} />
            </span>
            {replaced && (
              <>
                <del>
                  <Plain text={replaced} />
                </del>
                <ArrowRight size={12} />
              </>
            )}
            <Preview edit={edit} />
            {warningsOf(edit).length > 0 && (
              <TriangleAlert size={13} data-tone="warn" role="img" aria-label="Has a warning" />
            )}
            <EvidenceIcon edit={edit} />
            {(edit.state !== "proposed" || isAway(edit)) && <EditMark edit={edit} />}
          </button>
        );
      })}
    </section>
  );
}
