import { useQuery } from "@tanstack/react-query";
import { backend, type CandidateView, type TimelineStep } from "../../backend";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Fact, Facts, Quiet } from "../../ui/Facts";
import { exactTime } from "../../ui/format";
import { Mark } from "../../ui/Mark";
import { Loaded } from "../../ui/Page";
import { Plain } from "../../ui/Plain";
import { Finding } from "../Finding";
import { CANDIDATES, percent, ratio } from "../looks";
import styles from "./CandidateDialog.module.css";

export function CandidateDialog({
  candidate,
  onClose,
}: {
  candidate: CandidateView;
  onClose: () => void;
}) {
  const { id, expression, metrics, change_reason } = candidate;
  const timeline = useQuery({ queryKey: ["timeline", id], queryFn: () => backend.timeline(id) });
  return (
    <Dialog
      wide
      title={`Candidate ${candidate.number}`}
      onClose={onClose}
      buttons={<Button onPress={onClose}>Close</Button>}
    >
      <code className={styles.expression}>
        <Plain text={expression} />
      </code>
      <Loaded query={timeline} what="its decisions">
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
              <Fact label="Settings">
                <Plain text={settings.map((pair) => pair.join(" ")).join(" · ") || "None given"} />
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
