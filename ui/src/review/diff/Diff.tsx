// Draws a change. Tint, stronger marks and a sign each say what changed, so colour is never alone.

import { UnfoldVertical } from "lucide-react";
import { useState } from "react";
import { count } from "../../ui/format";
import { Plain } from "../../ui/Plain";
import type { Change, Side } from "./change";
import styles from "./Diff.module.css";
import { type Block, fold, type Line } from "./lines";

const SIGNS = { same: "", removed: "−", added: "+" };
const LINES_AT_ONCE = 200;

type Props = { change: Change; labels?: [string, string]; compact?: boolean };

export function Diff({ change, labels = ["Before", "After"], compact }: Props) {
  return (
    <div className={styles.diff} data-shape={change.kind} data-compact={compact || undefined}>
      {change.kind === "pair" ? (
        <>
          <Row
            kind={"blank" in change.before ? "same" : "removed"}
            side={change.before}
            label={labels[0]}
          />
          <Row kind="added" side={change.after} label={labels[1]} />
        </>
      ) : (
        <>
          <p className={styles.caption}>{change.caption}</p>
          <Blocks blocks={fold(change.lines)} limit={compact ? 12 : LINES_AT_ONCE} />
        </>
      )}
    </div>
  );
}

/** In a conflict: the value that both sides started from. */
export function Original({ side, compact }: { side: Side; compact?: boolean }) {
  return (
    <div className={styles.diff} data-shape="pair" data-compact={compact || undefined}>
      <Row kind="same" side={side} label="Before" />
    </div>
  );
}

function Blocks({ blocks, limit }: { blocks: Block[]; limit: number }) {
  const rest = blocks.slice(limit);
  return (
    <>
      {blocks
        .slice(0, limit)
        .map((block, i) =>
          block.kind === "folded" ? (
            <Folded key={i} blocks={block.lines} noun="unchanged line" />
          ) : (
            <Row key={i} kind={block.kind} side={block} />
          ),
        )}
      {rest.length > 0 && <Folded blocks={rest} noun="more line" />}
    </>
  );
}

function Folded({ blocks, noun }: { blocks: Block[]; noun: string }) {
  const [open, setOpen] = useState(false);
  if (open) return <Blocks blocks={blocks} limit={10 * LINES_AT_ONCE} />;
  return (
    <button type="button" className={styles.folded} onClick={() => setOpen(true)}>
      <UnfoldVertical size={13} />
      Show {count(blocks.length, noun)}
    </button>
  );
}

function Row({ kind, side, label }: { kind: Line["kind"]; side: Side; label?: string }) {
  return (
    <div className={styles.row} data-kind={kind}>
      {label && <span className={styles.label}>{label}</span>}
      <span className={styles.sign}>{SIGNS[kind]}</span>
      <span className={styles.value}>
        <SideText side={side} />
      </span>
    </div>
  );
}

function SideText({ side }: { side: Side }) {
  if ("blank" in side) return <span className={styles.blank}>{side.blank}</span>;
  return side.spans.map(({ text, marked }, i) => {
    // A line ending is invisible, so it is named when it is what differs.
    const plain = <Plain key={i} text={marked ? text.replace("\r", "␍") : text} />;
    return marked ? <mark key={i}>{plain}</mark> : plain;
  });
}
