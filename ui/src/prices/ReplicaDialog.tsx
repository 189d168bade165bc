import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { backend } from "../backend";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Lines, Select } from "../ui/Form";
import { Loaded } from "../ui/Page";
import type { Part } from "./draft";

/** No table has an empty name. */
const QUERY = "";

type Props = { onAdd: (part: Part) => void; onClose: () => void };

/** Chooses rows of the team's database to import. */
export function ReplicaDialog({ onAdd, onClose }: Props) {
  const tables = useQuery({ queryKey: ["grid-tables"], queryFn: backend.gridTables });
  const [chosen, choose] = useState<string>();
  const [sql, setSql] = useState("");
  const names = tables.data?.map(({ name }) => name) ?? [];
  const name = chosen ?? names.find((name) => /price|quote/i.test(name)) ?? names[0] ?? QUERY;
  const isReady = name !== QUERY || sql.trim() !== "";
  const add = () =>
    onAdd(
      name === QUERY
        ? { source: { from: "query", sql }, label: "the query", kind: null }
        : { source: { from: "table", name }, label: name, kind: null },
    );
  return (
    <Dialog
      title="Import from the database"
      onClose={onClose}
      onSubmit={() => isReady && add()}
      buttons={
        <>
          <Button onPress={onClose}>Cancel</Button>
          <Button type="submit" look="primary" disabled={!isReady}>
            Preview
          </Button>
        </>
      }
    >
      <p>
        The rows are read from this computer’s copy of the team’s database, as it was last synced.
      </p>
      <Loaded query={tables} what="the tables" inline>
        {() => (
          <Select
            label="Table"
            value={name}
            options={[...names.map((name) => [name, name] as const), [QUERY, "A query of my own"]]}
            onChange={choose}
          />
        )}
      </Loaded>
      {tables.isSuccess && name === QUERY && (
        <Lines
          label="Query"
          rows={5}
          placeholder="SELECT Ticker, Date, Close, Volume FROM Prices"
          value={sql}
          onChange={setSql}
        />
      )}
    </Dialog>
  );
}
