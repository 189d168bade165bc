import { useQuery } from "@tanstack/react-query";
import { FlaskConical, Plus } from "lucide-react";
import { backend, type RunSummary } from "../backend";
import { useNavigate } from "../shell/routes";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { Quiet } from "../ui/Facts";
import { number } from "../ui/format";
import { Mark } from "../ui/Mark";
import { Link, Loaded, Page, Table } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { Time } from "../ui/Time";
import { basisName, cellName, lookOfRun, resultsName, titleOf } from "./looks";
import { ResearchScreen } from "./ResearchScreen";
import styles from "./RunsScreen.module.css";

const COLUMNS = ["Run", "Kind", "Status", "Details", "Candidates", "Survivors", "Created"];

export function RunsScreen() {
  const navigate = useNavigate();
  const runs = useQuery({ queryKey: ["runs"], queryFn: backend.runs });
  const create = (
    <>
      <Button onPress={() => navigate({ screen: "new-replay" })}>New replay</Button>
      <Button onPress={() => navigate({ screen: "new-live" })}>New live run</Button>
      <Button look="primary" icon={Plus} onPress={() => navigate({ screen: "new-local" })}>
        New local run
      </Button>
    </>
  );
  return (
    <ResearchScreen part="runs" tools={create}>
      <Loaded query={runs} what="the runs">
        {(runs) =>
          runs.length === 0 ? (
            <Empty
              icon={FlaskConical}
              title="No runs yet"
              text="A run tests a list of ideas. A local run uses your own prices, a live run uses your BRAIN account, and a replay takes its results from a file."
            />
          ) : (
            <Page wide>
              <div className={styles.runs}>
                <Table columns={COLUMNS}>
                  {runs.map((run) => (
                    <RunRow key={run.run_id} run={run} />
                  ))}
                </Table>
              </div>
            </Page>
          )
        }
      </Loaded>
    </ResearchScreen>
  );
}

const NAME_SHOWN = 32;

/** The rest of the row has to fit too. */
function shortened(name: string): string {
  const letters = [...name];
  return letters.length > NAME_SHOWN ? `${letters.slice(0, NAME_SHOWN).join("").trimEnd()}…` : name;
}

function RunRow({ run }: { run: RunSummary }) {
  const navigate = useNavigate();
  return (
    <tr>
      <td title={run.name ?? undefined}>
        <Link onPress={() => navigate({ screen: "run", id: run.run_id })}>
          <Plain text={shortened(titleOf(run))} />
        </Link>
        {run.name && (
          <small className={styles.under}>
            <Plain text={shortened(run.dataset)} />
          </small>
        )}
      </td>
      <td title={run.basis ? basisName(run.basis) : undefined}>
        {resultsName(run)}
        <small className={styles.under}>
          {run.basis ? `${run.basis.from} to ${run.basis.to}` : cellName(run.cell)}
        </small>
      </td>
      <td>
        <Mark {...lookOfRun(run)} />
      </td>
      <td data-fills title={run.standing}>
        <Quiet>{run.standing}</Quiet>
      </td>
      <td>{number(run.distinct_candidates)}</td>
      <td>{number(run.survivors)}</td>
      <td>
        <Quiet>
          <Time at={run.created_at} />
        </Quiet>
      </td>
    </tr>
  );
}
