import { useQuery } from "@tanstack/react-query";
import { Table2 } from "lucide-react";
import { useEffect } from "react";
import { backend } from "../backend";
import { statusQuery } from "../backend/queries";
import { NoDatabase } from "../sync/FromDatabase";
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
  const hasCopy = useQuery(statusQuery).data?.replica.bytes !== null;
  const tables = query.data ?? [];
  const table = tables.find(({ name }) => name === chosen) ?? tables[0];
  if (table && !query.isError) return <Browser key={table.name} {...{ table, tables }} />;
  return (
    <Screen title="Tables" about={ABOUT}>
      <Loaded query={query} what="the tables">
        {() =>
          hasCopy ? (
            <Empty icon={Table2} title="No tables" text="The database has no tables." />
          ) : (
            <NoDatabase title="No tables yet" />
          )
        }
      </Loaded>
    </Screen>
  );
}
