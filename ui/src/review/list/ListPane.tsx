// The left pane: filter, tally, list and Undo. Each has a fixed height, so the list never shifts.

import { ArrowDown, Search, Undo2 } from "lucide-react";
import { type RefObject, useEffect, useRef } from "react";
import { keyLabel } from "../../keys/shortcuts";
import { useShortcuts } from "../../keys/useShortcuts";
import { useAnnounce } from "../../ui/announce";
import { Button } from "../../ui/Button";
import { count, number } from "../../ui/format";
import { Plain } from "../../ui/Plain";
import { useDecisions } from "../Decisions";
import { EditList } from "./EditList";
import styles from "./ListPane.module.css";
import { only } from "./selection";
import type { Queue } from "./useQueue";

type Props = { queue: Queue; list: RefObject<HTMLDivElement | null>; onUndo: () => void };

export function ListPane({ queue, list, onUndo }: Props) {
  const { layout, listed, filter } = queue;
  const field = useRef<HTMLInputElement>(null);
  const last = useDecisions().last(queue.byId);
  const gone = layout.order.length - listed.length;
  useShortcuts({ filter: () => field.current?.select(), tidy: queue.tidy });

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
      <div className={styles.filter}>
        <Search size={14} />
        <input
          ref={field}
          type="text"
          aria-label="Filter"
          placeholder="Filter by provider, fund, column or value"
          spellCheck={false}
          value={filter}
          onChange={(event) => queue.setFilter(event.target.value)}
          onKeyDown={(event) => {
            if (event.key === "Escape") queue.setFilter("");
            if (["Escape", "Enter", "ArrowDown"].includes(event.key)) list.current?.focus();
          }}
        />
        <kbd>{keyLabel("filter")}</kbd>
      </div>
      <div className={styles.tally}>
        <p>
          {count(listed.length, "edit")}
          {gone > 0 && ` · ${number(gone)} done`}
        </p>
        {layout.arrived > 0 && (
          <Button look="quiet" small icon={ArrowDown} onPress={thenList(showArrivals)}>
            {number(layout.arrived)} new
          </Button>
        )}
        {gone + layout.arrived > 0 && (
          <Button
            look="quiet"
            small
            shortcut="tidy"
            title="Remove what is done and sort new edits into their funds"
            onPress={thenList(queue.tidy)}
          >
            Tidy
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
