import { Gavel, Lightbulb, Play, Square } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { backend, type RunSummary, type SearchReport } from "../backend";
import { useAction } from "../backend/useAction";
import { IdeasDialog } from "../roles/IdeasDialog";
import { SourceNotice } from "../runs/Controls";
import { lookOfRun } from "../runs/looks";
import { Bar } from "../runs/report/Funnel";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Stack } from "../ui/Form";
import { count, number } from "../ui/format";
import { Notice, ProblemNotice } from "../ui/Notice";
import { Lead } from "../ui/Page";
import styles from "./Signals.module.css";
import { VERDICTS } from "./words";

/** What the form has asked for, once the search that it created is shown. */
export type FirstStep = "start" | "ideas";

type Props = { run: RunSummary; search: SearchReport; first?: FirstStep };

/** The verdict, or how the search stands and what can be done with it now. */
export function SearchControls({ run, search, first }: Props) {
  const isNew = run.status === "CREATED";
  const [dialog, setDialog] = useState(isNew && first === "ideas" ? "ideas" : null);
  const [hasAsked, setAsked] = useState(false);
  const execute = useAction(() => backend.executeRun(run.run_id));
  const finish = useAction(() => backend.finishSearch(run.run_id));
  const stop = useAction(() => backend.stopRun(run.run_id));
  const shouldStart = useRef(isNew && first === "start");
  useEffect(() => {
    if (shouldStart.current) execute.run();
    shouldStart.current = false;
  }, [execute.run]);

  const isRunning = run.status === "RUNNING" && !run.interrupted;
  const isBusy = execute.running || finish.running;
  const budget = run.search?.budget ?? 0;
  const resume = !isRunning && (run.status !== "COMPLETED" || run.unfinished > 0) && (
    <Button look="primary" icon={Play} disabled={isBusy} onPress={execute.run}>
      {isNew ? "Start" : "Resume"}
    </Button>
  );
  const verdict = search.judgement && VERDICTS[search.judgement.verdict];
  return (
    <Stack>
      {verdict ? (
        <div className={styles.verdict} data-tone={verdict.tone} role="status">
          <verdict.icon size={22} />
          <h2>
            <strong>{verdict.word}</strong>
            {search.headline.slice(verdict.word.length)}
          </h2>
          {resume}
        </div>
      ) : (
        <Lead
          title={`${lookOfRun(run).word}: ${number(search.trials)} of ${count(budget, "trial")}`}
          text={isRunning ? "You can use other screens while it runs." : run.standing}
        >
          {isNew && (
            <Button icon={Lightbulb} disabled={isBusy} onPress={() => setDialog("ideas")}>
              Ask for ideas
            </Button>
          )}
          {!isRunning && search.trials > 0 && (
            <Button icon={Gavel} disabled={isBusy} onPress={() => setDialog("finish")}>
              Judge it now…
            </Button>
          )}
          {isRunning && (
            <Button icon={Square} disabled={stop.running} onPress={stop.run}>
              Stop
            </Button>
          )}
          {resume}
        </Lead>
      )}
      {!verdict && !isNew && <Bar label="Progress" value={search.trials} most={budget} />}
      {[execute, finish, stop].map(
        ({ problem, dismiss }, i) =>
          problem && <ProblemNotice key={i} problem={problem} onDismiss={dismiss} />,
      )}
      {isNew && search.ideas > 0 && (
        <Notice
          tone="good"
          title={`The search will start with ${count(search.ideas, "idea")} from the model.`}
        />
      )}
      {isNew && hasAsked && search.ideas === 0 && (
        <Notice tone="warn" title="The model gave no idea that can run on these prices." />
      )}
      {search.caution && <Notice tone="warn" title={search.caution} />}
      <SourceNotice run={run} />
      {dialog === "ideas" && (
        <IdeasDialog
          run={run.run_id}
          onAdded={() => setAsked(true)}
          onClose={() => setDialog(null)}
        />
      )}
      {dialog === "finish" && (
        <Dialog
          title={`Judge it on ${count(search.trials, "trial")}?`}
          onClose={() => setDialog(null)}
          buttons={
            <>
              <Button onPress={() => setDialog(null)}>Cancel</Button>
              <Button
                look="primary"
                onPress={() => {
                  setDialog(null);
                  finish.run();
                }}
              >
                Judge it
              </Button>
            </>
          }
        >
          <p>
            The best expressions so far become the finalists, and are tested on the held-back days.
            After that the search cannot go on.
          </p>
        </Dialog>
      )}
    </Stack>
  );
}
