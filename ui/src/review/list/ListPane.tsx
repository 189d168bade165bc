// The left pane: filter, tally, list and Undo. Each has a fixed height, so the list never shifts.

import { ArrowDown, FileCheck, Undo2 } from "lucide-react";
import { type RefObject, useEffect } from "react";
import { useShortcuts } from "../../keys/useShortcuts";
import { useAnnounce } from "../../ui/announce";
import { Button } from "../../ui/Button";
import { count, number } from "../../ui/format";
import { Plain } from "../../ui/Plain";
import { useDecisions } from "../Decisions";
import { EditList } from "./EditList";
import { FilterBar } from "./FilterBar";
import styles from "./ListPane.module.css";
import { only } from "./selection";
import type { Queue } from "./useQueue";

type Props = {
  queue: Queue;
  list: RefObject<HTMLDivElement | null>;
  onUndo: () => void;
  onShowConfirmed: () => void;
  onShowOlder: () => void;
};

export function ListPane({ queue, list, onUndo, onShowConfirmed, onShowOlder }: Props) {
  const { layout, listed, confirmed } = queue;
  const last = useDecisions().last(queue.byId);
  const gone = layout.order.length - listed.length;
  const selectConfirmed = () => confirmed.length > 0 && onShowConfirmed();
  useShortcuts({ tidy: queue.tidy, selectConfirmed });

  const announce = useAnnounce();
  useEffect(() => {
    if (layout.arrived > 0) announce(`${count(layout.arrived, "new edit")} at the end of the list`);
  }, [layout.arrived, announce]);

  const thenList = (act: () => void) => () => {
    act();
    list.current?.focus();
  };
  const showArrivals = () => queue.select(only(layout.order.at(-layout.arrived) ?? null));

  return (
    <section className={styles.pane} aria-label="Edits">
      <FilterBar queue={queue} onDone={() => list.current?.focus()} />
      <div className={styles.tally}>
        <p>
          {queue.older > 0 && `The newest ${number(listed.length)} of `}
          {queue.isWhole ? count(queue.total, "edit") : "Loading the rest…"}
          {gone > 0 && ` · ${number(gone)} done`}
        </p>
        {queue.older > 0 && (
          <Button look="quiet" small onPress={thenList(onShowOlder)}>
            Show older
          </Button>
        )}
        {layout.arrived > 0 && (
          <Button look="quiet" small icon={ArrowDown} onPress={thenList(showArrivals)}>
            {number(layout.arrived)} new
          </Button>
        )}
        {gone + layout.arrived + queue.misplaced > 0 && (
          <Button
            look="quiet"
            small
            shortcut="tidy"
            title="Hide the edits that you have decided, and sort the rest again"
            onPress={thenList(queue.tidy)}
          >
            Tidy
          </Button>
        )}
        {confirmed.length > 0 && (
          <Button
            look="quiet"
            small
            icon={FileCheck}
            shortcut="selectConfirmed"
            title="Look over every value that its own documents confirm, and approve them together"
            onPress={thenList(selectConfirmed)}
          >
            {number(confirmed.length)} confirmed
          </Button>
        )}
      </div>
      <EditList queue={queue} list={list} />
      <div className={styles.undo}>
        <p data-idle={!last || undefined}>
          {last ? <Plain text={last.summary} /> : "Nothing to undo"}
        </p>
        <Button icon={Undo2} shortcut="undo" disabled={!last} onPress={thenList(onUndo)}>
          Undo
        </Button>
      </div>
    </section>
  );
}
