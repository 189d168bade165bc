import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import {
  backend,
  type PriceChoices,
  type PricePreview,
  type PriceSet,
  type PriceTablePreview,
  problemOf,
  type SavedPrices,
} from "../backend";
import { useAction } from "../backend/useAction";
import { Button } from "../ui/Button";
import { Quiet } from "../ui/Facts";
import { Fields, Row, Select, Text } from "../ui/Form";
import { count } from "../ui/format";
import { ProblemNotice } from "../ui/Notice";
import { Lead, Link, Loading, Page, Section } from "../ui/Page";
import { useSettled } from "../ui/useSettled";
import { type Draft, formOf, nameOf, setNamed } from "./draft";
import { Importing } from "./Importing";
import { Obstacle } from "./Obstacle";
import { TableLayout } from "./TableLayout";
import { Warnings } from "./Warnings";
import { period } from "./words";

const HOLD_OUTS = [
  ["0.2", "Seal the last fifth of the days"],
  ["0.1", "Seal the last tenth"],
  ["0.33", "Seal the last third"],
  ["0", "Seal nothing"],
] as const;

const MERGES = [
  ["add", "Keep them, and add the new ones"],
  ["replace", "Replace them with the new ones"],
] as const;

type Props = {
  draft: Draft;
  sets: PriceSet[];
  inView?: PriceSet;
  /** The buttons that add files, or rows of the database. */
  adding: ReactNode;
  onChange: (draft: Draft | null) => void;
  onSaved: (saved: SavedPrices) => void;
};

/** What an import would do, with the means to correct it. */
export function ImportPane({ draft, sets, inView, adding, onChange, onSaved }: Props) {
  const [holdOut, setHoldOut] = useState<string>("0.2");
  const [seen, setSeen] = useState<PricePreview>();
  const name = nameOf(draft, seen, inView);
  const target = setNamed(sets, name);
  // Only the name of a set that exists changes the outcome.
  const form = formOf(draft, useSettled(target?.name ?? ""));
  const query = useQuery({
    queryKey: ["prices", "preview", form],
    queryFn: () => backend.previewPrices(form),
    enabled: draft.parts.length > 0,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const preview = draft.parts.length > 0 && !query.isError ? query.data : undefined;
  if (preview !== seen) setSeen(preview);

  const start = useAction(async () => {
    const outcome = await backend.importPrices(formOf(draft, name), Number(holdOut));
    if (outcome.kind === "saved") onSaved(outcome.saved);
    return outcome;
  });
  const change = (changes: Partial<Draft>) => {
    start.dismiss();
    onChange({ ...draft, ...changes });
  };
  const choose = (choices: Partial<PriceChoices>) =>
    change({ choices: { ...draft.choices, ...choices } });
  /** A folder's files can be changed or removed only together. */
  const own = (table: PriceTablePreview) => {
    const isIn = (place: number) => table.sources.includes(place);
    if (preview?.tables.some((other) => other !== table && other.sources.some(isIn))) return;
    return {
      onRemove: () => change({ parts: draft.parts.filter((_, place) => !isIn(place)) }),
      onKind: (kind: PriceTablePreview["kind"]) =>
        change({ parts: draft.parts.map((part, at) => (isIn(at) ? { ...part, kind } : part)) }),
    };
  };

  const outline = preview?.outline;
  const met = start.result?.kind === "stopped" ? start.result.obstacle : null;
  const obstacle = preview?.obstacle ?? met;
  const isCurrent = !query.isPlaceholderData && form.name === (target?.name ?? "");
  const hasPrices = preview?.tables.some(({ kind }) => kind === "prices");
  const unread = draft.parts.find(
    (_, place) => !preview?.tables.some(({ sources }) => sources.includes(place)),
  );
  const isAnswered = draft.choices.dates !== null || draft.choices.decimal !== null;
  return (
    <Page wide>
      <Lead
        title={target ? "Add to a price set" : "Import prices"}
        text={
          outline
            ? `The set will have ${count(outline.symbols, "symbol")} over ${count(outline.days, "day")}, from ${period(outline)}.`
            : "Drop CSV, Excel or Parquet files here, or a folder of them. You can add files of sectors, index membership or company accounts too."
        }
      >
        <Button onPress={() => onChange(null)}>Cancel</Button>
        <Button
          look="primary"
          disabled={!preview || !isCurrent || Boolean(preview.obstacle) || name.trim() === ""}
          onPress={start.run}
        >
          Import
        </Button>
      </Lead>
      {query.isError && (
        <ProblemNotice
          problem={problemOf(query.error)}
          action={
            <Button small onPress={() => change({ parts: draft.parts.slice(0, -1) })}>
              Remove {draft.parts.at(-1)?.label}
            </Button>
          }
        />
      )}
      {start.problem && <ProblemNotice problem={start.problem} />}
      {obstacle && isCurrent && <Obstacle obstacle={obstacle} onChoose={choose} />}
      <Fields>
        <Text
          label="Name of the set"
          list="price-sets"
          value={name}
          onChange={(name) => change({ name })}
        />
        <datalist id="price-sets">
          {sets.map((set) => !set.synthetic && <option key={set.name} value={set.name} />)}
        </datalist>
        {!target && (
          <Select label="Hold-out" value={holdOut} options={HOLD_OUTS} onChange={setHoldOut} />
        )}
        {target && hasPrices && (
          <Select
            label="Prices already in the set"
            value={draft.choices.merge ?? outline?.merge ?? "usual"}
            options={
              outline?.merge ? MERGES : [["usual", "Keep them if the files are newer"], ...MERGES]
            }
            onChange={(merge) => choose({ merge: merge === "usual" ? null : merge })}
          />
        )}
      </Fields>
      {!target && (
        <Quiet>
          The hold-out is the latest days. Backtests and searches cannot see them, so they remain a
          fair last test.
        </Quiet>
      )}
      <Row>
        {adding}
        {obstacle && isCurrent && unread && (
          <Link onPress={() => change({ parts: draft.parts.filter((part) => part !== unread) })}>
            Leave out {unread.label}
          </Link>
        )}
        {isAnswered && (
          <Link onPress={() => choose({ dates: null, decimal: null })}>
            Ask me again about dates and decimals
          </Link>
        )}
      </Row>
      {draft.parts.length > 0 && query.isPending && <Loading what="the files" />}
      {preview?.tables.map((table, place) => (
        <TableLayout
          key={place}
          table={table}
          choices={draft.choices}
          onChoose={choose}
          own={own(table)}
        />
      ))}
      {outline && (
        <Section title="What these files show">
          <Warnings warnings={outline.warnings} />
        </Section>
      )}
      {preview && !outline && !obstacle && (
        <Quiet>
          These files are too large to check in a preview. They will be checked during the import.
        </Quiet>
      )}
      <Importing running={start.running} />
    </Page>
  );
}
