import type { MouseEvent } from "react";
import type { EditView } from "../../backend";
import { Clipping } from "../../documents/Clipping";
import { frameOf } from "../../documents/clippings";
import { heightOf } from "../../documents/crop";
import { whereIs } from "../../documents/genres";
import { ColumnName } from "../../ui/ColumnName";
import { Plain } from "../../ui/Plain";
import { rowOf } from "../../ui/rows";
import { textOf } from "../diff/change";
import { sightingOf } from "../evidence/places";
import { Tick } from "../list/Entries";
import { isConfirmed } from "../list/useQueue";
import styles from "./Sheet.module.css";

const PADDING = 7;
const LEAST_HEIGHT = 46;
/** A line holds fewer characters once it has to break between words. */
const LINES = { wide: { characters: 34, wrapped: 26 }, narrow: { characters: 23, wrapped: 17 } };
const LINE_HEIGHT = 17;

export const optionId = ({ id }: EditView) => `confirmed-${id}`;

/** Known before the picture is drawn, so that nothing moves as pictures arrive. */
export function rowHeight(edit: EditView | undefined, isNarrow: boolean): number {
  const seen = edit && sightingOf(edit);
  if (!seen) return LEAST_HEIGHT;
  const { area, zoom } = frameOf(seen, "small");
  const { length } = textOf(edit.after);
  const { characters, wrapped } = LINES[isNarrow ? "narrow" : "wide"];
  const lines = 1 + (length <= characters ? 1 : Math.ceil(length / wrapped));
  const content = Math.max(Math.round(heightOf(area) * zoom), lines * LINE_HEIGHT);
  return Math.max(LEAST_HEIGHT, content + PADDING);
}

type Props = {
  edit: EditView;
  position: [at: number, of: number];
  opensRow: boolean;
  current: boolean;
  leftOut: boolean;
  onPoint: () => void;
  onToggle: () => void;
  onShowPage: () => void;
};

export function SheetRow({ edit, position, opensRow, current, leftOut, ...on }: Props) {
  const seen = isConfirmed(edit) ? sightingOf(edit) : null;
  const included = seen !== null && !leftOut;
  function onClick({ target }: MouseEvent) {
    on.onPoint();
    if (!(target instanceof Element)) return;
    if (target.closest("[data-tick]")) on.onToggle();
    if (target.closest("[data-picture]")) on.onShowPage();
  }
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list holds the focus and takes the keys.
    <div
      id={optionId(edit)}
      className={styles.row}
      role="option"
      aria-selected={included}
      aria-posinset={position[0]}
      aria-setsize={position[1]}
      data-current={current || undefined}
      data-opens-row={opensRow || undefined}
      onClick={onClick}
    >
      <Tick on={included} />
      <div className={styles.names} title={edit.title ?? undefined}>
        <strong>
          <Plain text={edit.label} />
        </strong>
        <small>
          <Plain text={edit.title ?? edit.group} />
        </small>
      </div>
      <div className={styles.value}>
        <small>
          <ColumnName name={edit.column} />
          {seen && ` · ${leftOut ? "left out" : whereIs(seen)}`}
        </small>
        <code>
          <Plain text={textOf(edit.after)} />
        </code>
      </div>
      <div className={styles.place}>
        {seen ? (
          <Clipping row={rowOf(edit)} seen={seen} size="small" />
        ) : (
          <em>This has changed since the sheet was opened, and is left out.</em>
        )}
      </div>
    </div>
  );
}
