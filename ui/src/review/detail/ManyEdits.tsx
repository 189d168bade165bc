import { useState } from "react";
import type { EditView } from "../../backend";
import { Button } from "../../ui/Button";
import { ColumnName } from "../../ui/ColumnName";
import { Quiet } from "../../ui/Facts";
import { capitalised, number, showMore } from "../../ui/format";
import { Plain } from "../../ui/Plain";
import { isOneNewRow, nameOf } from "../choices";
import { EditMark } from "../StateMark";
import { isAway } from "../views";
import { warningsOf } from "../warnings";
import styles from "./Detail.module.css";
import { EditChange } from "./EditChange";
import { Sources } from "./Sources";

const AT_ONCE = 40;

/** A selection: every edit with its change, warnings and sources. */
export function ManyEdits({ edits }: { edits: EditView[] }) {
  const [shown, setShown] = useState(AT_ONCE);
  const warned = edits.filter((edit) => warningsOf(edit).length > 0).length;
  const confirmed = edits.every(({ rating }) => rating === "confirmed");
  return (
    <>
      <header className={styles.header}>
        <div>
          <p className={styles.above}>
            Selected{warned > 0 && ` · ${number(warned)} with a warning`}
            {confirmed && " · each is confirmed by its own documents"}
          </p>
          <h2>
            <Plain text={isOneNewRow(edits) ? capitalised(nameOf(edits)) : nameOf(edits)} />
          </h2>
        </div>
      </header>
      {edits.slice(0, shown).map((edit) => (
        <article key={edit.id} className={styles.item}>
          <header>
            <h3>
              <Plain text={edit.label} /> <span className={styles.slash}>/</span>{" "}
              <ColumnName name={edit.column} />
            </h3>
            {edit.new_row !== null && <Quiet>of a new {edit.noun}</Quiet>}
            {(edit.state !== "proposed" || isAway(edit)) && <EditMark edit={edit} />}
          </header>
          <EditChange edit={edit} compact />
          <Sources sources={edit.sources} />
        </article>
      ))}
      {edits.length > shown && (
        <Button onPress={() => setShown(shown + 5 * AT_ONCE)}>
          {showMore(edits.length - shown, "edit")}
        </Button>
      )}
    </>
  );
}
