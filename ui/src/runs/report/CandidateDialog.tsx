import { useQuery } from "@tanstack/react-query";
import { RefreshCw, Wrench } from "lucide-react";
import { backend, type CandidateView, type TimelineStep } from "../../backend";
import { useAction } from "../../backend/useAction";
import { Button } from "../../ui/Button";
import { Code } from "../../ui/Code";
import { Dialog } from "../../ui/Dialog";
import { Fact, Facts, Quiet } from "../../ui/Facts";
import { exactTime } from "../../ui/format";
import { Mark } from "../../ui/Mark";
import { ProblemNotice } from "../../ui/Notice";
import { Loaded } from "../../ui/Page";
import { Plain } from "../../ui/Plain";
import { Finding } from "../Finding";
import { CANDIDATES, failedACheck, fellShort, percent, ratio, settingsInWords } from "../looks";
import styles from "./CandidateDialog.module.css";

export function CandidateDialog({
  candidate,
  onRepair,
  onClose,
}: {
  candidate: CandidateView;
  onRepair: () => void;
  onClose: () => void;
}) {
  const { id, expression, metrics, change_reason } = candidate;
  const timeline = useQuery({ queryKey: ["timeline", id], queryFn: () => backend.timeline(id) });
  const check = useAction(() => backend.platformCheck(id));
  return (
    <Dialog
      wide
      title={`Candidate ${candidate.number}`}
      onClose={onClose}
      buttons={
        <>
          <Button onPress={onClose}>Close</Button>
          {failedACheck(candidate) && (
            <Button icon={RefreshCw} disabled={check.running} onPress={check.run}>
              {check.running ? "Checking…" : "Check again"}
            </Button>
          )}
          {fellShort(candidate) && (
            <Button icon={Wrench} onPress={onRepair}>
              Ask for a repair
            </Button>
          )}
        </>
      }
    >
      <Code label="Expression" text={expression} />
      <Loaded inline query={timeline} what="its decisions">
        {({ settings, steps }) => (
          <>
            <Facts>
              <Fact label="Result">
                Sharpe {ratio(metrics?.sharpe)} · fitness {ratio(metrics?.fitness)} · turnover{" "}
                {percent(metrics?.turnover)}
              </Fact>
              <Fact label="Claim">
                <Plain text={candidate.mechanism_claim} />
              </Fact>
              {change_reason && (
                <Fact label="Change">
                  <Plain text={change_reason} />
                </Fact>
              )}
              {candidate.alpha_id && (
                <Fact label="Alpha">
                  <Plain text={candidate.alpha_id} />
                </Fact>
              )}
              <Fact label="Settings">
                <Plain text={settingsInWords(settings)} />
              </Fact>
            </Facts>
            <ul className={styles.timeline} aria-label="Decisions">
              {steps.map((step) => (
                <Step key={step.id} step={step} expression={expression} />
              ))}
            </ul>
          </>
        )}
      </Loaded>
      {check.problem && <ProblemNotice problem={check.problem} onDismiss={check.dismiss} />}
    </Dialog>
  );
}

function Step({ step, expression }: { step: TimelineStep; expression: string }) {
  const isInvalid = step.state === "INVALID";
  return (
    <li>
      <Mark
        {...(step.state ? CANDIDATES[step.state] : { ...CANDIDATES.DUPLICATE, word: "Noted" })}
      />
      <div>
        {!isInvalid && <Plain text={step.words} />}
        {step.findings.map((finding, i) => (
          <Finding key={i} expression={expression} finding={finding} />
        ))}
      </div>
      <span
        title={`${step.gate} ${step.outcome}: ${step.reason_codes.join(", ")}\n${exactTime(step.at)}`}
      >
        <Quiet>
          {step.gate.slice(0, 2)} · {step.gate_version}
        </Quiet>
      </span>
    </li>
  );
}
