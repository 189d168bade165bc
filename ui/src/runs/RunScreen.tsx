import { useQuery } from "@tanstack/react-query";
import { ArrowLeft, Pencil } from "lucide-react";
import { useState } from "react";
import { backend, type CandidateId, type RunId, type RunReport, type RunSummary } from "../backend";
import type { Outcome } from "../delivery/useOutcome";
import { TryOnBrain } from "../live/TryOnBrain";
import { useNavigate } from "../shell/routes";
import { type FirstStep, SearchControls } from "../signals/SearchControls";
import { SearchView } from "../signals/SearchView";
import { Button } from "../ui/Button";
import { Fact, Facts, Quiet } from "../ui/Facts";
import { Stack } from "../ui/Form";
import { Link, Loaded, Page, Section } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { Screen } from "../ui/Screen";
import { Controls } from "./Controls";
import { cellName, periodAndFill, titleOf } from "./looks";
import { RenameDialog } from "./RenameDialog";
import styles from "./RunsScreen.module.css";
import { AllCandidates } from "./report/AllCandidates";
import { CandidateDialog } from "./report/CandidateDialog";
import { CandidateTable } from "./report/CandidateTable";
import { Charts } from "./report/Charts";
import { Exports } from "./report/Exports";
import { Funnel } from "./report/Funnel";
import { Lineage } from "./report/Lineage";

type Props = { id: RunId; news?: Outcome; first?: FirstStep };

export function RunScreen({ id, news, first }: Props) {
  const navigate = useNavigate();
  const report = useQuery({ queryKey: ["report", id], queryFn: () => backend.runReport(id) });
  const run = report.data?.summary;
  const [isRenaming, setRenaming] = useState(false);
  const tools = (
    <>
      <Button look="quiet" icon={Pencil} disabled={!run} onPress={() => setRenaming(true)}>
        Rename
      </Button>
      <Button look="quiet" icon={ArrowLeft} onPress={() => navigate({ screen: "runs" })}>
        All runs
      </Button>
    </>
  );
  const place = run && (run.basis ? `Local · ${periodAndFill(run.basis)}` : cellName(run.cell));
  const about = [run?.name && run.dataset, place].filter(Boolean).join(" · ");
  return (
    <Screen title={run ? titleOf(run) : "Run"} about={about} tools={tools}>
      <Loaded query={report} what="the run">
        {(report) => <Report key={id} report={report} news={news} first={first} />}
      </Loaded>
      {run && isRenaming && <RenameDialog run={run} onClose={() => setRenaming(false)} />}
    </Screen>
  );
}

/** Where its survivors can be taken further. */
function NextStep({ run }: { run: RunSummary }) {
  const navigate = useNavigate();
  const toShortList = () => navigate({ screen: "short-list" });
  switch (run.adapter_mode) {
    case "live":
      return <Link onPress={toShortList}>See their checks on the Short list</Link>;
    case "replay":
      return <Quiet>These met the run’s thresholds. BRAIN has not checked them</Quiet>;
    case "local":
      return (
        run.survivors > 0 && (
          <>
            <Link onPress={toShortList}>Compare them on the Short list</Link>
            <TryOnBrain small run={run.run_id} candidates={[]} />
          </>
        )
      );
  }
}

function Report({ report, news, first }: { report: RunReport } & Omit<Props, "id">) {
  const { summary, search } = report;
  const [opened, open] = useState<CandidateId | null>(null);
  return (
    <Page wide>
      {search ? (
        <>
          <SearchControls run={summary} search={search} first={first} />
          <SearchView report={report} search={search} onOpen={open} />
          {summary.distinct_candidates > search.candidates.length && (
            <AllCandidates run={summary} onOpen={open} />
          )}
        </>
      ) : (
        <Results report={report} news={news} onOpen={open} />
      )}
      <Exports run={summary} />
      <details className={styles.setup}>
        <summary>How this run was set up</summary>
        <Facts>
          <Fact label="Run">
            <code>{summary.run_id}</code>
          </Fact>
          {report.contract.map(([label, value]) => (
            <Fact key={label} label={label}>
              <Plain text={value} />
            </Fact>
          ))}
        </Facts>
      </details>
      {opened && <CandidateDialog key={opened} id={opened} onClose={() => open(null)} />}
    </Page>
  );
}

type ResultsProps = { report: RunReport; news?: Outcome; onOpen: (candidate: CandidateId) => void };

/** Of any run but a search. */
function Results({ report, news, onOpen }: ResultsProps) {
  const { summary, luck } = report;
  return (
    <>
      <Controls run={summary} news={news} />
      <Section title="Survivors" tools={<NextStep run={summary} />}>
        <CandidateTable
          run={summary.run_id}
          group="survivors"
          order={{ by: "sharpe", descending: true }}
          atFirst={5}
          none={
            summary.status === "CREATED"
              ? "The candidates that meet the run’s thresholds will appear here."
              : "No candidate has met the run’s thresholds."
          }
          onOpen={onOpen}
        />
      </Section>
      <Section title="How far the candidates got">
        <Funnel stages={report.funnel} />
      </Section>
      {luck && (
        <Section title="The best Sharpe against luck">
          <Stack>
            <p>
              <strong>{luck.verdict}</strong> <Quiet>{luck.method}</Quiet>
            </p>
            <Charts charts={report.charts} onOpen={onOpen} />
          </Stack>
        </Section>
      )}
      <AllCandidates run={summary} onOpen={onOpen} />
      <Lineage run={summary.run_id} onOpen={onOpen} />
    </>
  );
}
