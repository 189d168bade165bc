import { useQuery } from "@tanstack/react-query";
import { ArrowLeft, Pencil } from "lucide-react";
import { useState } from "react";
import { backend, type CandidateId, type RunId, type RunReport } from "../backend";
import type { Outcome } from "../delivery/useOutcome";
import { useNavigate } from "../shell/routes";
import { Button } from "../ui/Button";
import { Fact, Facts, Quiet } from "../ui/Facts";
import { Stack } from "../ui/Form";
import { Link, Loaded, Page, Section } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { Screen } from "../ui/Screen";
import { Controls } from "./Controls";
import { cellName } from "./looks";
import { RenameDialog } from "./RenameDialog";
import { AllCandidates } from "./report/AllCandidates";
import { CandidateDialog } from "./report/CandidateDialog";
import { CandidateTable } from "./report/CandidateTable";
import { Charts } from "./report/Charts";
import { Exports } from "./report/Exports";
import { Funnel } from "./report/Funnel";
import { Lineage } from "./report/Lineage";

type Props = { id: RunId; news?: Outcome };

export function RunScreen({ id, news }: Props) {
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
  const about = [run?.name && run.dataset, run && cellName(run.cell)].filter(Boolean).join(" · ");
  return (
    <Screen title={run?.name ?? run?.dataset ?? "Run"} about={about} tools={tools}>
      <Loaded query={report} what="the run">
        {(report) => <Report key={id} report={report} news={news} />}
      </Loaded>
      {run && isRenaming && <RenameDialog run={run} onClose={() => setRenaming(false)} />}
    </Screen>
  );
}

function Report({ report, news }: { report: RunReport; news?: Outcome }) {
  const navigate = useNavigate();
  const { summary, luck } = report;
  const [opened, open] = useState<CandidateId | null>(null);
  return (
    <Page wide>
      <Controls run={summary} news={news} />
      <Section
        title="Survivors"
        tools={
          summary.adapter_mode === "live" ? (
            <Link onPress={() => navigate({ screen: "short-list" })}>
              See their checks on the short list
            </Link>
          ) : (
            <Quiet>Chosen by local thresholds, which is no approval by the platform</Quiet>
          )
        }
      >
        <CandidateTable
          run={summary.run_id}
          group="survivors"
          order={{ by: "sharpe", descending: true }}
          atFirst={5}
          onOpen={open}
        />
      </Section>
      <Section title="Funnel">
        <Funnel stages={report.funnel} />
      </Section>
      {luck && (
        <Section title="The best Sharpe against luck">
          <Stack>
            <p>
              <strong>{luck.verdict}</strong> <Quiet>{luck.method}</Quiet>
            </p>
            <Charts charts={report.charts} onOpen={open} />
          </Stack>
        </Section>
      )}
      <AllCandidates run={summary} onOpen={open} />
      <Lineage run={summary.run_id} onOpen={open} />
      <Exports run={summary} />
      <Section title="Frozen contract">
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
      </Section>
      {opened && <CandidateDialog key={opened} id={opened} onClose={() => open(null)} />}
    </Page>
  );
}
