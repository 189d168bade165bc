// The choices for one table. Rust drafts and checks them, and nothing is saved until Save.

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import {
  backend,
  type ColumnChoice,
  type ConcernTopic,
  problemOf,
  type RowSettings,
  type TableForm,
} from "../backend";
import { oncePerVisit } from "../backend/queries";
import { useAction } from "../backend/useAction";
import { useReviewer } from "../reviewer/Reviewer";
import { Button } from "../ui/Button";
import { Stack, Tick } from "../ui/Form";
import { Notice, ProblemNotice } from "../ui/Notice";
import { Lead, Loaded, Section } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { ColumnLine } from "./ColumnLine";
import { ColumnTicks, Naming } from "./Naming";
import styles from "./TableEditor.module.css";

export function TableEditor({ table, onDone }: { table: string; onDone: () => void }) {
  const [visit, setVisit] = useState(0);
  const form = useQuery({
    queryKey: ["table-form", table, visit],
    queryFn: () => backend.tableForm(table),
    ...oncePerVisit,
  });
  return (
    <>
      <Lead
        title={<Plain text={table} />}
        text="Tick the columns that may be changed. Alpha Desk has guessed each column’s rule from its values, so check the rules too."
      >
        {form.isError && <Button onPress={onDone}>Back</Button>}
      </Lead>
      <Loaded inline query={form} what="the table">
        {(form) => (
          <Choices key={visit} form={form} onReload={() => setVisit(visit + 1)} onDone={onDone} />
        )}
      </Loaded>
    </>
  );
}

type Props = { form: TableForm; onReload: () => void; onDone: () => void };

function Choices({ form, onReload, onDone }: Props) {
  const { withName } = useReviewer();
  const [choices, setChoices] = useState(form.choices);
  const { table, rows, columns } = choices;
  const check = useQuery({
    queryKey: ["table-check", choices],
    queryFn: () => backend.checkTable(choices),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const change = useAction((save: () => Promise<null>) => save().then(onDone));
  const saving = (save: () => Promise<null>) => ({
    disabled: change.running,
    onPress: () => withName(() => change.run(save)),
  });

  const setRows = (changed: Partial<RowSettings>) =>
    setChoices({ ...choices, rows: { ...rows, ...changed } });
  const setColumn = (changed: ColumnChoice) =>
    setChoices({
      ...choices,
      columns: columns.map((one) => (one.name === changed.name ? changed : one)),
    });
  const concerns = (kind: ConcernTopic["kind"], column?: string) =>
    check.data
      ?.filter(
        ({ about }) => about.kind === kind && (about.kind !== "column" || about.column === column),
      )
      .map(({ message, stops_saving }) => (
        <Notice key={message} tone={stops_saving ? "warn" : "quiet"} title={message} />
      ));

  const names = form.columns.filter(({ lock }) => !lock).map(({ name }) => name);
  const tickable = names.filter((name) => !rows.key.includes(name));
  const areAllTicked = columns.every(({ name, editable }) => editable || !tickable.includes(name));
  const tickAll = () =>
    setChoices({
      ...choices,
      columns: columns.map((one) =>
        tickable.includes(one.name) ? { ...one, editable: !areAllTicked } : one,
      ),
    });
  const obstacle = check.data?.find(({ stops_saving }) => stops_saving);
  const problem = change.problem ?? (check.isError ? problemOf(check.error) : null);

  return (
    <>
      {form.lost_columns.length > 0 && (
        <Notice
          tone="warn"
          title={`The database no longer has ${form.lost_columns.join(", ")}. When you save, your choices for what is missing are removed.`}
        />
      )}
      {form.key_is_open && (
        <Section title="Key">
          <Stack>
            <ColumnTicks
              legend="These columns together tell one row from another, and never change"
              names={names}
              ticked={rows.key}
              onChange={(key) => setRows({ key })}
            />
          </Stack>
        </Section>
      )}
      <Section
        title="Columns"
        tools={
          <Button look="quiet" small onPress={tickAll}>
            {areAllTicked ? "Untick all" : "Tick all"}
          </Button>
        }
      >
        {form.columns.map((facts, place) => {
          const choice = columns[place];
          const isKey = rows.key.includes(facts.name);
          return (
            choice && (
              <ColumnLine
                key={facts.name}
                {...{ facts, choice, isKey }}
                isUsed={isKey ? rows.new_rows && !form.key_is_automatic : choice.editable}
                onChange={setColumn}
              >
                {concerns("column", facts.name)}
              </ColumnLine>
            )
          );
        })}
      </Section>
      <Section title="New rows">
        <Stack>
          <Tick
            label="Allow new rows. Each is approved as a whole, and cannot be reverted once it is published."
            value={rows.new_rows}
            onChange={(new_rows) => setRows({ new_rows })}
          />
          {concerns("new_rows")}
        </Stack>
      </Section>
      <Naming rows={rows} names={names} onChange={setRows} />
      <div className={styles.foot}>
        {problem && (
          <ProblemNotice
            problem={problem}
            action={problem.code === "stale" && <Button onPress={onReload}>Show them</Button>}
          />
        )}
        <div className={styles.buttons}>
          {form.is_on && (
            <Button look="quiet" {...saving(() => backend.turnTableOff(table, form.version))}>
              Make it read only
            </Button>
          )}
          {form.replaces_built_in && (
            <Button look="quiet" {...saving(() => backend.resetTable(table, form.version))}>
              Use the built-in choices
            </Button>
          )}
          <p role="status">{obstacle && <Plain text={obstacle.message} />}</p>
          <Button onPress={onDone}>Cancel</Button>
          <Button
            look="primary"
            {...saving(() => backend.saveTable(choices, form.version))}
            {...(obstacle && { disabled: true })}
          >
            Save
          </Button>
        </div>
      </div>
    </>
  );
}
