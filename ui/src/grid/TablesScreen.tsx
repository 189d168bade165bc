import { useQuery } from "@tanstack/react-query";
import { Table2 } from "lucide-react";
import { useEffect } from "react";
import { backend } from "../backend";
import { Empty } from "../ui/Empty";
import { Loaded } from "../ui/Page";
import { Screen } from "../ui/Screen";
import { ABOUT, Browser } from "./Browser";

let lastChosen: string | undefined;

export function TablesScreen({ chosen = lastChosen }: { chosen?: string }) {
  const query = useQuery({ queryKey: ["grid-tables"], queryFn: backend.gridTables });
  useEffect(() => {
    lastChosen = chosen;
  }, [chosen]);
  const tables = query.data ?? [];
  const table = tables.find(({ name }) => name === chosen) ?? tables[0];
  if (table && !query.isError) return <Browser key={table.name} {...{ table, tables }} />;
  return (
    <Screen title="Tables" about={ABOUT}>
      <Loaded query={query} what="the tables">
        {() => (
          <Empty
            icon={Table2}
            title="No tables yet"
            text="They appear here once the database has been synced."
          />
        )}
      </Loaded>
    </Screen>
  );
}
