// What a spreadsheet would change, before any of it is proposed.

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import {
  type BatchOutcome,
  backend,
  type SheetChange,
  type SheetOptions,
  type SheetPreview,
} from "../backend";
import { oncePerVisit } from "../backend/queries";
import { useAction } from "../backend/useAction";
import { Button } from "../ui/Button";
import { columnLabel } from "../ui/columns";
import { Dialog } from "../ui/Dialog";
import { Row, Select, Tick } from "../ui/Form";
import { count, number } from "../ui/format";
import { Notice, ProblemNotice } from "../ui/Notice";
import { Loaded } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { Tab, Tabs } from "../ui/Tabs";
import { Changes, Faults } from "./Lists";

const USUAL: SheetOptions = { match_column: null, empty_cells_clear: false, date_order: null };

const LISTS = {
  changes: "Changes",
  refused: "Refused values",
  unmatched: "Unmatched rows",
  ambiguous: "Ambiguous rows",
} as const;

type Props = { table: string; onDone: (outcome?: BatchOutcome) => void };

export function ImportDialog({ table, onDone }: Props) {
  const [options, setOptions] = useState(USUAL);
  const [choices, setChoices] = useState(new Map<string, boolean>());
  const query = useQuery({
    queryKey: ["sheet", table, options],
    queryFn: () => backend.previewSheet(table, options),
    placeholderData: keepPreviousData,
    ...oncePerVisit,
  });
  const preview = query.data;
  // A choice is for that row and that value, which other options may replace.
  const idOf = ({ key, column, value }: SheetChange) => JSON.stringify([key, column, value]);
  const isTicked = (change: SheetChange) => choices.get(idOf(change)) ?? change.is_ticked;
  const onTick = (changes: SheetChange[], tick: boolean) =>
    setChoices(new Map([...choices, ...changes.map((one) => [idOf(one), tick] as const)]));
  const ticked = preview?.changes.filter(isTicked) ?? [];
  const propose = useAction(async () =>
    onDone(await backend.proposeBatch(`Imported from ${preview?.file}`, ticked)),
  );
  const buttons = (
    <>
      <Button disabled={propose.running} onPress={() => onDone()}>
        Cancel
      </Button>
      <Button
        look="primary"
        disabled={ticked.length === 0 || query.isFetching || propose.running}
        onPress={propose.run}
      >
        {propose.running ? "Proposing…" : `Propose ${count(ticked.length, "change")}`}
      </Button>
    </>
  );
  return (
    <Dialog
      wide
      title={`Import ${preview?.file ?? "a spreadsheet"} into ${table}`}
      buttons={buttons}
      onClose={() => propose.running || onDone()}
    >
      <Loaded inline query={query} what="the file">
        {(preview) => (
          <>
            <Options {...{ preview, options, setOptions }} />
            {preview.matched_by.length === 0 ? (
              <Notice
                tone="accent"
                title="Choose the column that says which row each line is about"
                detail="The file does not have the table’s key. An identifier or a ticker will do."
              />
            ) : (
              <Result {...{ preview, isTicked, onTick }} />
            )}
          </>
        )}
      </Loaded>
      {propose.problem && <ProblemNotice problem={propose.problem} />}
    </Dialog>
  );
}

type OptionsProps = {
  preview: SheetPreview;
  options: SheetOptions;
  setOptions: (options: SheetOptions) => void;
};

function Options({ preview, options, setOptions }: OptionsProps) {
  const columns = preview.columns.map((name) => [name, columnLabel(name)] as const);
  return (
    <Row atFoot>
      <Select
        label="Match rows by"
        value={options.match_column ?? ""}
        options={[["", "The table’s key"], ...columns]}
        onChange={(name) => setOptions({ ...options, match_column: name || null })}
      />
      {(preview.needs_date_order || options.date_order) && (
        <Select
          label="In this file, 03/04 means"
          value={options.date_order ?? ""}
          options={[
            ["", "I do not know"],
            ["day_first", "3 April"],
            ["month_first", "March 4"],
          ]}
          onChange={(order) => setOptions({ ...options, date_order: order || null })}
        />
      )}
      <Tick
        label="An empty cell clears the value"
        value={options.empty_cells_clear}
        onChange={(empty_cells_clear) => setOptions({ ...options, empty_cells_clear })}
      />
    </Row>
  );
}

type ResultProps = {
  preview: SheetPreview;
  isTicked: (change: SheetChange) => boolean;
  onTick: (changes: SheetChange[], tick: boolean) => void;
};

function Result({ preview, ...ticks }: ResultProps) {
  const [chosen, choose] = useState<keyof typeof LISTS>("changes");
  const lists = (Object.keys(LISTS) as (keyof typeof LISTS)[]).filter(
    (list) => list === "changes" || preview[list].length > 0,
  );
  const current = lists.includes(chosen) ? chosen : "changes";
  const ignored = preview.ignored_columns.join(", ");
  return (
    <>
      <p>
        Matched {count(preview.matched_rows, "row")}.
        {preview.unchanged > 0 &&
          ` The database already has ${number(preview.unchanged)} of the file’s values.`}
        {ignored && (
          <Plain
            text={` These columns are left out, because they are unknown or cannot be edited: ${ignored}.`}
          />
        )}
      </p>
      <Tabs label="What the file holds">
        {lists.map((list) => (
          <Tab
            key={list}
            label={LISTS[list]}
            note={number(preview[list].length)}
            tone={list === "changes" ? undefined : "warn"}
            current={list === current}
            onPress={() => choose(list)}
          />
        ))}
      </Tabs>
      {current === "changes" ? (
        <Changes changes={preview.changes} {...ticks} />
      ) : (
        <Faults key={current} faults={preview[current]} />
      )}
    </>
  );
}
