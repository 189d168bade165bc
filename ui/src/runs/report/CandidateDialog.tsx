import { useQuery } from "@tanstack/react-query";
import { RefreshCw, Wrench } from "lucide-react";
import { useState } from "react";
import { backend, type CandidateDetail, type CandidateId, type TimelineStep } from "../../backend";
import { useAction } from "../../backend/useAction";
import { TryOnBrain } from "../../live/TryOnBrain";
import { RepairDialog } from "../../roles/RepairDialog";
import { Button } from "../../ui/Button";
import { Code } from "../../ui/Code";
import { Dialog } from "../../ui/Dialog";
import { Fact, Facts, Quiet } from "../../ui/Facts";
import { shortTime } from "../../ui/format";
import { Mark } from "../../ui/Mark";
import { ProblemNotice } from "../../ui/Notice";
import { Loaded } from "../../ui/Page";
import { Plain } from "../../ui/Plain";
import { percent, ratio } from "../../workbench/words";
import { Finding } from "../Finding";
import { CANDIDATES, phrasesInWords } from "../looks";
import { Provenance } from "../Provenance";
import styles from "./CandidateDialog.module.css";

type Props = { id: CandidateId; onClose: () => void };

export function CandidateDialog({ id, onClose }: Props) {
  const detail = useQuery({
    queryKey: ["timeline", id],
    queryFn: () => backend.candidateDetail(id),
  });
  const check = useAction(() => backend.platformCheck(id));
  const [isRepairing, setRepairing] = useState(false);
  const candidate = detail.data;
  if (detail.isPending) return null;
  if (candidate && isRepairing) return <RepairDialog candidate={candidate} onClose={onClose} />;
  return (
    <Dialog
      wide
      title={candidate ? `Candidate ${candidate.number}` : "Candidate"}
      onClose={onClose}
      buttons={
        <>
          <Button onPress={onClose}>Close</Button>
          {candidate?.failed_a_check && (
            <Button icon={RefreshCw} disabled={check.running} onPress={check.run}>
              {check.running ? "Checking…" : "Check again"}
            </Button>
          )}
          {candidate?.basis && candidate.metrics && (
            <TryOnBrain run={candidate.run_id} candidates={[id]} />
          )}
          {candidate?.fell_short && (
            <Button icon={Wrench} onPress={() => setRepairing(true)}>
              Ask for a repair
            </Button>
          )}
        </>
      }
    >
      <Loaded inline query={detail} what="its decisions">
        {(candidate) => <Detail candidate={candidate} />}
      </Loaded>
      {check.problem && <ProblemNotice problem={check.problem} onDismiss={check.dismiss} />}
    </Dialog>
  );
}

function Detail({ candidate }: { candidate: CandidateDetail }) {
  const { expression, metrics, change_reason, settings_in_words, steps } = candidate;
  return (
    <>
      <Code label="Expression" text={expression} />
      <Facts>
        <Fact label="Result">
          Sharpe {ratio(metrics?.sharpe)} · fitness {ratio(metrics?.fitness)} · turnover{" "}
          {percent(metrics?.turnover)}
        </Fact>
        <Provenance {...candidate} />
        <Fact label="The idea">
          <Plain text={candidate.mechanism_claim} />
        </Fact>
        {change_reason && (
          <Fact label="Why it changed">
            <Plain text={change_reason} />
          </Fact>
        )}
        {candidate.alpha_id && (
          <Fact label="Alpha">
            <Plain text={candidate.alpha_id} />
          </Fact>
        )}
        <Fact label="Settings">
          <Plain text={phrasesInWords(settings_in_words) || "None were given."} />
        </Fact>
      </Facts>
      <ul className={styles.timeline} aria-label="Decisions">
        {steps.map((step) => (
          <Step key={step.id} step={step} expression={expression} />
        ))}
      </ul>
    </>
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
        title={`${step.gate} (${step.gate_version}) ${step.outcome}: ${step.reason_codes.join(", ")}`}
      >
        <Quiet>{shortTime(step.at)}</Quiet>
      </span>
    </li>
  );
}
