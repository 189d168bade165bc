import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { backend, type RunSummary } from "../backend";
import { lookOfRun } from "../runs/looks";
import { useNavigate } from "../shell/routes";
import { Quiet } from "../ui/Facts";
import { number } from "../ui/format";
import { Mark } from "../ui/Mark";
import { Link, Loaded, Page, Section, Table } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { Screen } from "../ui/Screen";
import { Time } from "../ui/Time";
import { NoPrices } from "../workbench/NoPrices";
import { setsQuery } from "../workbench/queries";
import { usualSet } from "../workbench/words";
import { NewSearch } from "./NewSearch";
import { VERDICTS } from "./words";

const MOST_LISTED = 8;

export function FindSignalsScreen() {
  const sets = useQuery(setsQuery);
  const runs = useQuery({ queryKey: ["runs"], queryFn: backend.runs });
  const searches = runs.data?.filter((run) => run.search) ?? [];
  return (
    <Screen
      title="Find signals"
      about="Search your own prices, and learn whether the best results are luck"
    >
      <Loaded query={sets} what="the price sets">
        {(sets) => {
          const first = usualSet(sets);
          if (!first) return <NoPrices />;
          return (
            <Page>
              <NewSearch sets={sets} first={first} />
              {searches.length > 0 && <Earlier searches={searches} />}
            </Page>
          );
        }}
      </Loaded>
    </Screen>
  );
}

function Earlier({ searches }: { searches: RunSummary[] }) {
  const navigate = useNavigate();
  const [most, setMost] = useState(MOST_LISTED);
  const more = searches.length > most && (
    <Link onPress={() => setMost(searches.length)}>Show all {number(searches.length)}</Link>
  );
  return (
    <Section title="Earlier searches" tools={more}>
      <Table columns={["Search", "Result", "Trials", "Created"]}>
        {searches.slice(0, most).map((run) => (
          <tr key={run.run_id}>
            <td data-fills>
              <Link
                onPress={() => navigate({ screen: "run", id: run.run_id, under: "find-signals" })}
              >
                <Plain text={run.name ? `${run.name} · ${run.dataset}` : run.dataset} />
              </Link>
            </td>
            <td>
              <Mark {...(run.search?.verdict ? VERDICTS[run.search.verdict] : lookOfRun(run))} />
            </td>
            <td>{number(run.search?.trials ?? 0)}</td>
            <td>
              <Quiet>
                <Time at={run.created_at} />
              </Quiet>
            </td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}
