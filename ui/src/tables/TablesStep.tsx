// Every table of the database, and the way to choose what can be edited in it.

import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { backend, type ListedTable, problemOf, type TableList, type TableState } from "../backend";
import { useOutcome } from "../delivery/useOutcome";
import { useReviewer } from "../reviewer/Reviewer";
import type { StepProps } from "../setup/steps";
import { Button } from "../ui/Button";
import { Quiet } from "../ui/Facts";
import { count } from "../ui/format";
import { Notice, ProblemNotice } from "../ui/Notice";
import { Lead, Loaded, Offer, Section } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { TableEditor } from "./TableEditor";

const COLUMNS_NAMED = 5;

export function TablesStep({ next }: StepProps) {
  const list = useQuery({ queryKey: ["tables", "all"], queryFn: backend.tableList });
  const [editing, setEditing] = useState<string | null>(null);
  const errand = useOutcome();
  if (editing !== null) return <TableEditor table={editing} onDone={() => setEditing(null)} />;

  const openFile = (
    <Button small onPress={() => errand.run(backend.openTablesFile)}>
      Open the file
    </Button>
  );
  const problem = list.isError ? problemOf(list.error) : null;
  const isAnyOn = list.data?.tables.some(({ state }) => state.kind === "on");
  return (
    <>
      <Lead
        title="What can be edited"
        text="Assistants can read every table. They can propose changes only where you allow it, and no row is ever deleted."
      >
        {next && (
          <Button look={isAnyOn ? "primary" : "plain"} onPress={next}>
            {isAnyOn ? "Continue" : "Only read for now"}
          </Button>
        )}
      </Lead>
      {errand.notice}
      {problem?.code === "bad_profile" ? (
        <ProblemNotice problem={problem} action={openFile} />
      ) : (
        <Loaded inline query={list} what="the tables">
          {(list) => (
            <>
              {list.mistakes.map((mistake) => (
                <Notice key={mistake} tone="warn" title={mistake} />
              ))}
              <Tables list={list} onEdit={setEditing} />
            </>
          )}
        </Loaded>
      )}
    </>
  );
}

function Tables({
  list: { tables, version },
  onEdit,
}: {
  list: TableList;
  onEdit: (table: string) => void;
}) {
  const { withName } = useReviewer();
  const { run, notice } = useOutcome();
  if (tables.length === 0) return <Quiet>The tables are listed here after the first sync.</Quiet>;

  function buttonFor({ name, state: { kind } }: ListedTable) {
    if (kind === "impossible") return null;
    const forget = () => withName(() => run(() => backend.resetTable(name, version)));
    const label = kind === "missing" ? "Forget" : kind === "on" ? "Change" : "Set up";
    return (
      <Button
        aria-label={`${label} ${name}`}
        onPress={kind === "missing" ? forget : () => onEdit(name)}
      >
        {label}
      </Button>
    );
  }
  const section = (title: string, tables: ListedTable[]) =>
    tables.length > 0 && (
      <Section title={title}>
        {tables.map((table) => (
          <Offer
            key={table.name}
            title={<Plain text={table.name} />}
            text={<Plain text={describe(table.state)} />}
          >
            {buttonFor(table)}
          </Offer>
        ))}
      </Section>
    );
  return (
    <>
      {notice}
      {section(
        "Can be edited",
        tables.filter(({ state }) => state.kind === "on"),
      )}
      {section(
        "Read only",
        tables.filter(({ state }) => state.kind !== "on"),
      )}
    </>
  );
}

function describe(state: TableState): string {
  switch (state.kind) {
    case "on": {
      const { columns, new_rows, built_in } = state;
      const named =
        columns.length > COLUMNS_NAMED ? count(columns.length, "column") : columns.join(", ");
      return [named, new_rows && "new rows", built_in && "built in"].filter(Boolean).join(" · ");
    }
    case "off":
      return "Nothing in this table can be changed yet.";
    case "no_key":
      return "It has no key, so you must choose the columns that tell its rows apart.";
    case "impossible":
      return state.reason;
    case "missing":
      return "The database no longer has this table.";
  }
}
