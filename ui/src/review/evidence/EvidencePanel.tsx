import { FileInput, Maximize2 } from "lucide-react";
import type { ReactNode } from "react";
import type { EditView, Evidence, RowRef, Sighting, Unreadable } from "../../backend";
import { Clipping } from "../../documents/Clipping";
import { namePages, whereIs } from "../../documents/genres";
import { useViewer } from "../../documents/viewer/Viewer";
import { useAdding } from "../../rows/useAdding";
import { Button } from "../../ui/Button";
import { Quiet } from "../../ui/Facts";
import { Plain } from "../../ui/Plain";
import { rowOf } from "../../ui/rows";
import styles from "./EvidencePanel.module.css";
import { lookOf } from "./looks";
import { placesOf, sightingOf } from "./places";

type Props = {
  edit: EditView;
  /** One of several, so no key acts on it. */
  compact?: boolean;
  /** Corrects the edit to the document's own value. */
  onTake?: () => void;
};

/** What the row's stored documents say about a value, with a picture of each place. */
export function EvidencePanel({ edit, compact, onTake }: Props) {
  const { evidence } = edit;
  const row = rowOf(edit);
  const adding = useAdding(row);
  if (!evidence) return null;
  const { word, tone, icon: Icon } = lookOf(evidence);
  const [found, { otherwise }] = [sightingOf(edit), evidence];
  const isHeld = otherwise?.value === edit.before;
  const [first] = placesOf(edit);
  return (
    <div className={styles.panel} data-tone={tone} data-evidence={evidence.outcome}>
      <div className={styles.heading}>
        <Icon size={15} />
        <strong>{word}</strong>
        {!first && adding.button}
      </div>
      <p>
        <Plain text={evidence.explanation} />
      </p>
      {found && <Place {...{ row, compact }} seen={found} hasKey={!compact} />}
      {otherwise && (
        <Place {...{ row, compact }} seen={otherwise} hasKey={!compact && !found}>
          <p>
            Its own document gives{" "}
            <code>
              <Plain text={otherwise.value} />
            </code>
            {isHeld && ", which the database has already"}
          </p>
          {onTake && (
            <Button small icon={FileInput} shortcut="takeDocument" onPress={onTake}>
              {isHeld ? "Keep it" : "Take this value"}
            </Button>
          )}
        </Place>
      )}
      <Searched row={row} evidence={evidence} />
      {adding.notice}
    </div>
  );
}

type PlaceProps = {
  row: RowRef;
  seen: Sighting;
  compact?: boolean;
  hasKey: boolean;
  children?: ReactNode;
};

function Place({ row, seen, compact, hasKey, children }: PlaceProps) {
  const view = useViewer();
  const open = () => view({ row, file: seen.file, clipping: seen.clipping });
  return (
    <figure className={styles.place}>
      {children && <div className={styles.offer}>{children}</div>}
      {/* The button beside it is the keyboard's way to the page. */}
      <button type="button" className={styles.clipping} tabIndex={-1} onClick={open}>
        <Clipping row={row} seen={seen} size={compact ? "small" : "large"} lazy={compact} />
      </button>
      <figcaption>
        <p>
          {whereIs(seen)}{" "}
          <Quiet>
            · <Plain text={seen.file} />
          </Quiet>
        </p>
        <Button
          look="quiet"
          small
          icon={Maximize2}
          shortcut={hasKey ? "viewPage" : undefined}
          onPress={open}
        >
          Show the page
        </Button>
      </figcaption>
    </figure>
  );
}

/** What was searched in vain, and what could not be, which a person may still be able to read. */
function Searched({ row, evidence }: { row: RowRef; evidence: Evidence }) {
  const view = useViewer();
  if (evidence.result === "found" || evidence.result === "reading") return null;
  return (
    <>
      {evidence.result === "not_found" && !evidence.otherwise && (
        <p className={styles.searched}>
          <Plain text={`Searched ${evidence.searched.join(", ")}.`} />
        </p>
      )}
      {evidence.unreadable.map((part, i) => (
        <div key={i} className={styles.offer}>
          <p className={styles.searched}>
            <Plain text={unread(part)} />
          </p>
          <Button
            look="quiet"
            small
            aria-label={`Look at ${part.file}`}
            onPress={() => view({ row, file: part.file, firstPage: part.pages[0] })}
          >
            Look
          </Button>
        </div>
      ))}
    </>
  );
}

function unread({ file, pages, reason }: Unreadable): string {
  const what = pages.length > 0 ? `${namePages(pages)} of ${file}` : file;
  return `${what} could not be read, because ${reason}.`;
}

export function EvidenceIcon({ edit: { evidence } }: { edit: EditView }) {
  if (!evidence) return null;
  const { word, tone, icon: Icon } = lookOf(evidence);
  return <Icon size={14} className={styles.icon} data-tone={tone} role="img" aria-label={word} />;
}
