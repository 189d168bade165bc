// Filtering by one column: by its commonest values, each with its count, or by words in it.

import { useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import { backend, type CellTest, type GridView } from "../backend";
import { Button } from "../ui/Button";
import { columnLabel } from "../ui/columns";
import { Quiet } from "../ui/Facts";
import { Text } from "../ui/Form";
import { number } from "../ui/format";
import { Loaded } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { useSettled } from "../ui/useSettled";
import styles from "./Facets.module.css";
import { ofAView } from "./useRows";
import { testsOf, withTests } from "./view";

/** The most that Rust gives. */
const MOST_VALUES = 200;

type Props = {
  view: GridView;
  column: string;
  onView: (view: GridView) => void;
  onClose: () => void;
};

export function Facets({ view, column, onView, onClose }: Props) {
  const tests = testsOf(view, column);
  const [words, setWords] = useState(tests.find((test) => test.kind === "holds")?.text ?? "");
  const filterByWords = useEffectEvent((text: string) => {
    const others = tests.filter(({ kind }) => kind !== "holds");
    onView(withTests(view, column, text ? [{ kind: "holds", text }] : others));
  });
  const settled = useSettled(words).trim();
  useEffect(() => filterByWords(settled), [settled]);
  // Its own filters do not change its counts, so they are no part of the key.
  const facets = useQuery({
    queryKey: ["grid-counts", { ...withTests(view, column, []), sort: null }, column],
    queryFn: () => backend.gridFacets(view, column),
    ...ofAView,
  });

  function line(test: CellTest, label: string, rows?: number) {
    const others = tests.filter((one) => JSON.stringify(one) !== JSON.stringify(test));
    const isTicked = others.length < tests.length;
    const kept = others.filter(({ kind }) => kind !== "holds");
    return (
      <label key={JSON.stringify(test)} title={label} data-kind={test.kind}>
        <input
          type="checkbox"
          checked={isTicked}
          onChange={() => {
            setWords("");
            onView(withTests(view, column, isTicked ? kept : [...kept, test]));
          }}
        />
        <span>
          <Plain text={label.slice(0, 200)} />
        </span>
        {rows !== undefined && <Quiet>{number(rows)}</Quiet>}
      </label>
    );
  }
  return (
    <section
      className={styles.facets}
      aria-label="Filter"
      onKeyDown={({ key }) => key === "Escape" && onClose()}
    >
      <header>
        <h2>
          <Plain text={columnLabel(column)} />
        </h2>
        <Button look="quiet" small icon={X} aria-label="Close the filter" onPress={onClose} />
        {columnLabel(column) !== column && (
          <code>
            <Plain text={column} />
          </code>
        )}
      </header>
      <Text label="Has these words" autoFocus value={words} onChange={setWords} />
      <div className={styles.values}>
        <Loaded inline query={facets} what="the values">
          {(values) => (
            <>
              {line({ kind: "empty" }, "Empty", values.find(({ value }) => value === "")?.rows)}
              {line({ kind: "filled" }, "Not empty")}
              {values.map(
                ({ value, rows }) => value && line({ kind: "is", text: value }, value, rows),
              )}
              {values.length === MOST_VALUES && (
                <Quiet>These are the {MOST_VALUES} most common values.</Quiet>
              )}
            </>
          )}
        </Loaded>
      </div>
    </section>
  );
}
