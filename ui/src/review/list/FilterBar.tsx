import { skipToken, useQuery } from "@tanstack/react-query";
import { ListFilter, Search } from "lucide-react";
import { useRef, useState } from "react";
import { backend, type State } from "../../backend";
import { keyLabel } from "../../keys/shortcuts";
import { useShortcuts } from "../../keys/useShortcuts";
import { Button } from "../../ui/Button";
import { columnLabel } from "../../ui/columns";
import { capitalised, number } from "../../ui/format";
import { useNouns } from "../../ui/useNouns";
import { choices, FACETS, type Facet, forLedger, LEDGER_FACETS, matching, tally } from "../filters";
import { STATES } from "../views";
import styles from "./FilterBar.module.css";
import type { Queue } from "./useQueue";

const NOUNS = {
  column: "column",
  finding: "warning",
  evidence: "evidence",
  client: "assistant",
  state: "state",
};

/** `onDone` hands the focus back to the list. */
export function FilterBar({ queue, onDone }: { queue: Queue; onDone: () => void }) {
  const { filter, setFilter } = queue;
  const field = useRef<HTMLInputElement>(null);
  const [open, setOpen] = useState(false);
  const nouns = useNouns();
  const chosen = choices(filter).length;
  const facets = queue.view.isPaged ? LEDGER_FACETS : (Object.keys(FACETS) as Facet[]);
  useShortcuts({ filter: () => field.current?.select() });

  return (
    <div className={styles.bar}>
      <div className={styles.words}>
        <Search size={14} />
        <input
          ref={field}
          type="text"
          aria-label="Filter"
          placeholder={`Filter by ${nouns.row}, column or value`}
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
          {facets.map((facet) => (
            <Choice
              key={facet}
              facet={facet}
              noun={{ ...NOUNS, group: nouns.group }[facet]}
              queue={queue}
            />
          ))}
        </div>
      )}
    </div>
  );
}

function Choice({ facet, noun, queue }: { facet: Facet; noun: string; queue: Queue }) {
  const { filter, edits, view } = queue;
  const choosing = (value?: string) => ({
    ...filter,
    chosen: { ...filter.chosen, [facet]: value },
  });
  const [inLedger, others] = [
    LEDGER_FACETS.find((one) => one === facet),
    forLedger(choosing(), view),
  ];
  const { data: counted } = useQuery({
    queryKey: ["newest-edits", others, facet],
    queryFn: view.isPaged && inLedger ? () => backend.tallyEdits(others, inLedger) : skipToken,
  });
  const current = filter.chosen[facet];
  const wordFor = (value: string) =>
    facet === "state"
      ? STATES[value as State].word
      : facet === "column"
        ? columnLabel(value)
        : value;
  const values = view.isPaged
    ? [...(counted ?? [])]
    : tally(matching(edits, view, choosing()), facet);
  values.sort(([a], [b]) => wordFor(a).localeCompare(wordFor(b)));
  if (current !== undefined && !values.some(([value]) => value === current))
    values.push([current, 0]);
  return (
    <select
      aria-label={capitalised(noun)}
      data-chosen={current !== undefined || undefined}
      value={values.findIndex(([value]) => value === current)}
      onChange={(event) => queue.setFilter(choosing(values[Number(event.target.value)]?.[0]))}
    >
      <option value={-1}>Any {noun}</option>
      {values.map(([value, edits], index) => (
        <option key={value} value={index}>
          {wordFor(value) || "(blank)"} ({number(edits)})
        </option>
      ))}
    </select>
  );
}
