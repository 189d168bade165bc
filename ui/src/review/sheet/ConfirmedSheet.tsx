// Every confirmed value beside its clipping, to be looked over and approved together.

import { ArrowLeft, Check, Maximize2 } from "lucide-react";
import { useState } from "react";
import type { EditView } from "../../backend";
import { useViewer } from "../../documents/viewer/Viewer";
import { useShortcuts } from "../../keys/useShortcuts";
import { useReviewer } from "../../reviewer/Reviewer";
import { Button } from "../../ui/Button";
import { count, number } from "../../ui/format";
import { rowOf } from "../../ui/rows";
import { sightingOf } from "../evidence/places";
import styles from "./Sheet.module.css";
import { SheetList } from "./SheetList";
import { UnseenDialog } from "./UnseenDialog";
import { useSheet } from "./useSheet";

type Props = {
  ids: number[];
  byId: ReadonlyMap<number, EditView>;
  onApprove: (edits: EditView[]) => void;
  onClose: () => void;
};

export function ConfirmedSheet({ ids, byId, onApprove, onClose }: Props) {
  const sheet = useSheet(ids, byId);
  const { edits, included, leftOut } = sheet;
  const [shown, setShown] = useState<ReadonlySet<number>>(new Set());
  const [isAsking, setAsking] = useState(false);
  const view = useViewer();
  const { withName } = useReviewer();

  function showPage(edit: EditView | undefined) {
    const place = edit && sightingOf(edit);
    if (place) view({ row: rowOf(edit), file: place.file, clipping: place.clipping });
  }
  function noteShown(more: number[]) {
    if (more.some((id) => !shown.has(id))) setShown(new Set([...shown, ...more]));
  }
  // Approving an edit approves its partner, so one counts as seen only with the other.
  const isSeen = ({ id, partner }: EditView) =>
    shown.has(id) && (partner === null || shown.has(partner) || !ids.includes(partner));
  const seen = included.filter(isSeen);
  const unseen = included.length - seen.length;
  const current = edits[sheet.at];
  const actions = {
    approve: () =>
      included.length > 0 && withName(() => (unseen > 0 ? setAsking(true) : onApprove(included))),
    tick: () => current && sheet.toggle(current),
    viewPage: () => showPage(current),
    deselect: onClose,
  };
  useShortcuts(actions);

  const tally = [
    count(edits.length, "confirmed value"),
    included.length < edits.length && `${number(edits.length - included.length)} left out`,
    unseen > 0 && `${number(unseen)} not scrolled to yet`,
  ];
  return (
    <section className={styles.sheet} aria-label="Confirmed values">
      <SheetList sheet={sheet} onShown={noteShown} onShowPage={showPage} />
      <div className={styles.bar}>
        <Button icon={ArrowLeft} shortcut="deselect" onPress={onClose}>
          Back
        </Button>
        <p>{tally.filter(Boolean).join(" · ")}</p>
        <Button icon={Maximize2} shortcut="viewPage" onPress={actions.viewPage}>
          Show the page
        </Button>
        <Button shortcut="tick" onPress={actions.tick}>
          {current && leftOut.has(current.id) ? "Put back" : "Leave out"}
        </Button>
        <Button
          look="primary"
          icon={Check}
          shortcut="approve"
          disabled={included.length === 0}
          onPress={actions.approve}
        >
          Approve {count(included.length, "edit")}
        </Button>
      </div>
      {isAsking && unseen > 0 && (
        <UnseenDialog {...{ included, seen, onApprove }} onClose={() => setAsking(false)} />
      )}
    </section>
  );
}
