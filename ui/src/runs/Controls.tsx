import { Lightbulb, Play, Plus, Square } from "lucide-react";
import { useState } from "react";
import { backend, type RunSummary } from "../backend";
import { useAction } from "../backend/useAction";
import type { Outcome } from "../delivery/useOutcome";
import { IdeasDialog } from "../roles/IdeasDialog";
import { Button } from "../ui/Button";
import { Stack } from "../ui/Form";
import { count, number } from "../ui/format";
import { Notice, ProblemNotice } from "../ui/Notice";
import { Lead } from "../ui/Page";
import { AddDialog } from "./AddDialog";
import { Attention } from "./Attention";
import { KnownResults } from "./KnownResults";
import { basisName, lookOfRun } from "./looks";
import { Bar } from "./report/Funnel";

/** How a run stands, and what can be done with it now. */
export function Controls({ run, news: first }: { run: RunSummary; news?: Outcome }) {
  const [news, setNews] = useState(first);
  const [dialog, setDialog] = useState<"add" | "ideas" | null>(null);
  const close = () => setDialog(null);
  const execute = useAction(() => backend.executeRun(run.run_id));
  const stop = useAction(() => backend.stopRun(run.run_id));
  const isRunning = run.status === "RUNNING" && !run.interrupted;
  const done = run.distinct_candidates - run.unfinished;
  const total = run.distinct_candidates + run.upcoming;
  const headline =
    isRunning || run.resumes_itself
      ? `${number(done)} of ${number(total)} done`
      : count(
          run.status === "CREATED" ? total : run.survivors,
          run.status === "CREATED" ? "candidate" : "survivor",
        );
  return (
    <Stack>
      <Lead
        title={`${lookOfRun(run).word}: ${headline}`}
        text={
          isRunning && run.adapter_mode === "live"
            ? `BRAIN is simulating ${count(run.simulating, "candidate")} now. This computer is kept awake meanwhile.`
            : run.standing
        }
      >
        <Button icon={Lightbulb} onPress={() => setDialog("ideas")}>
          Ask for ideas
        </Button>
        <Button icon={Plus} onPress={() => setDialog("add")}>
          Add candidates
        </Button>
        {isRunning || run.resumes_itself ? (
          <Button icon={Square} disabled={stop.running} onPress={stop.run}>
            Stop
          </Button>
        ) : (
          (run.status !== "COMPLETED" || run.unfinished > 0) && (
            <Button look="primary" icon={Play} disabled={execute.running} onPress={execute.run}>
              {run.status === "CREATED" ? "Start" : "Resume"}
            </Button>
          )
        )}
      </Lead>
      {isRunning ? (
        <Bar label="Progress" value={done} most={total} />
      ) : (
        <Attention run={run} onResume={execute.run} />
      )}
      {[execute, stop].map(
        ({ problem, dismiss }, i) =>
          problem && <ProblemNotice key={i} problem={problem} onDismiss={dismiss} />,
      )}
      {news && <Notice {...news} onDismiss={() => setNews(undefined)} />}
      {!isRunning && run.untried > 0 && <KnownResults run={run.run_id} onReused={setNews} />}
      <SourceNotice run={run} />
      {dialog === "add" && <AddDialog run={run.run_id} onAdded={setNews} onClose={close} />}
      {dialog === "ideas" && <IdeasDialog run={run.run_id} onAdded={setNews} onClose={close} />}
    </Stack>
  );
}

/** Says so where its results are local, or invented. */
export function SourceNotice({ run }: { run: RunSummary }) {
  return (
    <>
      {run.basis && (
        <Notice
          tone="quiet"
          title={`Local backtests on ${basisName(run.basis)}`}
          detail={
            run.synthetic
              ? "These prices are synthetic: they were made up, and say nothing about any market."
              : "These results are estimates on your own prices. BRAIN would give other figures."
          }
        />
      )}
      {run.synthetic && !run.basis && (
        <Notice
          tone="quiet"
          title="These results are synthetic: they were made up, and say nothing about any market."
        />
      )}
    </>
  );
}
