import { ListFilter, Search } from "lucide-react";
import { useRef, useState } from "react";
import { keyLabel } from "../../keys/shortcuts";
import { useShortcuts } from "../../keys/useShortcuts";
import { Button } from "../../ui/Button";
import { number } from "../../ui/format";
import { choices, FACETS, type Facet, matching, tally } from "../filters";
import styles from "./FilterBar.module.css";
import type { Queue } from "./useQueue";

/** `onDone` hands the focus back to the list. */
export function FilterBar({ queue, onDone }: { queue: Queue; onDone: () => void }) {
  const { filter, setFilter } = queue;
  const field = useRef<HTMLInputElement>(null);
  const [open, setOpen] = useState(false);
  const chosen = choices(filter).length;
  useShortcuts({ filter: () => field.current?.select() });

  return (
    <div className={styles.bar}>
      <div className={styles.words}>
        <Search size={14} />
        <input
          ref={field}
          type="text"
          aria-label="Filter"
          placeholder="Filter by fund, column or value"
          spellCheck={false}
          value={filter.text}
          onChange={(event) => setFilter({ ...filter, text: event.target.value })}
          onKeyDown={(event) => {
            if (event.key === "Escape") setFilter({ ...filter, text: "" });
            if (["Escape", "Enter", "ArrowDown"].includes(event.key)) onDone();
          }}
        />
        <kbd>{keyLabel("filter")}</kbd>
      </div>
      <Button icon={ListFilter} aria-expanded={open} onPress={() => setOpen(!open)}>
        Filters{chosen > 0 && ` · ${chosen}`}
      </Button>
      {open && (
        <div className={styles.facets}>
          {(Object.keys(FACETS) as Facet[]).map((facet) => (
            <Choice key={facet} facet={facet} queue={queue} />
          ))}
        </div>
      )}
    </div>
  );
}

function Choice({ facet, queue }: { facet: Facet; queue: Queue }) {
  const { filter, edits, view } = queue;
  const choosing = (value?: string) => ({
    ...filter,
    chosen: { ...filter.chosen, [facet]: value },
  });
  const current = filter.chosen[facet];
  const values = tally(matching(edits, view, choosing()), facet);
  if (current !== undefined && !values.some(([value]) => value === current))
    values.push([current, 0]);
  return (
    <select
      aria-label={facet}
      data-chosen={current !== undefined || undefined}
      value={values.findIndex(([value]) => value === current)}
      onChange={(event) => queue.setFilter(choosing(values[Number(event.target.value)]?.[0]))}
    >
      <option value={-1}>Any {facet.toLowerCase()}</option>
      {values.map(([value, edits], index) => (
        <option key={value} value={index}>
          {value || "(blank)"} ({number(edits)})
        </option>
      ))}
    </select>
  );
}
