import type { EditView, Evidence, Sighting } from "../../backend";
import { AddDocument, OpenDocument } from "../../providers/Documents";
import { Quiet } from "../../ui/Facts";
import { Plain } from "../../ui/Plain";
import styles from "./EvidencePanel.module.css";
import { GENRES, lookOf } from "./looks";

/** Where a value stands in the fund's stored documents, or that it does not. */
export function EvidencePanel({ edit: { evidence, key } }: { edit: EditView }) {
  if (!evidence) return null;
  const { word, tone, icon: Icon } = lookOf(evidence);
  return (
    <div className={styles.panel} data-tone={tone} data-evidence>
      <div className={styles.heading}>
        <Icon size={15} />
        <strong>{word}</strong>
        {evidence.result === "found" ? (
          <OpenDocument fund={key} file={evidence.file} />
        ) : (
          <AddDocument fund={key} />
        )}
      </div>
      {evidence.result === "found" ? <Found seen={evidence} /> : <Missing evidence={evidence} />}
    </div>
  );
}

function Found({ seen: { genre, file, page, passage, doubt } }: { seen: Sighting }) {
  return (
    <>
      <blockquote>
        <Plain text={passage.before} />
        <mark>
          <Plain text={passage.found} />
        </mark>
        <Plain text={passage.after} />
      </blockquote>
      <p>
        {GENRES[genre]}
        {page !== null && `, page ${page}`}{" "}
        <Quiet>
          · <Plain text={file} />
        </Quiet>
      </p>
      {doubt && <p>{doubt}</p>}
    </>
  );
}

function Missing({ evidence }: { evidence: Exclude<Evidence, { result: "found" }> }) {
  if (evidence.result === "reading") return null;
  const { searched, unreadable } = evidence;
  const lines = [
    searched && `Searched ${searched.join(", ")}.`,
    !searched && unreadable.length === 0 && "No document is stored for this fund.",
    ...unreadable.map(({ file, reason }) => `${file} could not be read, because ${reason}.`),
  ];
  return lines.map(
    (line) =>
      line && (
        <p key={line}>
          <Plain text={line} />
        </p>
      ),
  );
}

export function EvidenceIcon({ edit: { evidence } }: { edit: EditView }) {
  if (!evidence) return null;
  const { word, tone, icon: Icon } = lookOf(evidence);
  return <Icon size={14} className={styles.icon} data-tone={tone} role="img" aria-label={word} />;
}
