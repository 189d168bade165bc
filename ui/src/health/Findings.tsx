import { ArrowRight, CircleDashed } from "lucide-react";
import { useState } from "react";
import { backend, type FindingRef, type HealthFinding } from "../backend";
import { useAction } from "../backend/useAction";
import { CellText } from "../review/diff/Preview";
import { useReviewer } from "../reviewer/Reviewer";
import { useNavigate } from "../shell/routes";
import { Button } from "../ui/Button";
import { ColumnName } from "../ui/ColumnName";
import { columnLabel } from "../ui/columns";
import { Dialog } from "../ui/Dialog";
import { Quiet } from "../ui/Facts";
import { Text } from "../ui/Form";
import { Mark } from "../ui/Mark";
import { ProblemNotice } from "../ui/Notice";
import { Link } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { rowId, rowOf } from "../ui/rows";
import styles from "./Findings.module.css";

type Props = { findings: HealthFinding[]; isBusy: boolean; onFix: (only: FindingRef) => void };

export function Findings({ findings, isBusy, onFix }: Props) {
  const navigate = useNavigate();
  const { withName } = useReviewer();
  const [dismissing, setDismissing] = useState<HealthFinding | null>(null);
  const restore = useAction((finding: FindingRef) => backend.dismissFinding(finding, null));

  function buttons(finding: HealthFinding) {
    const button = (label: string, onPress: () => void, look?: "quiet") => (
      <Button
        small
        {...{ look, onPress }}
        disabled={isBusy}
        aria-label={`${label}: ${nameOf(finding)}`}
      >
        {label}
      </Button>
    );
    if (finding.dismissal) return button("Bring back", () => withName(() => restore.run(finding)));
    if (finding.has_edit) return <Mark word="Has an edit" tone="accent" icon={CircleDashed} />;
    return (
      <>
        {finding.fix !== null && button("Fix", () => onFix(finding))}
        {button("Dismiss", () => withName(() => setDismissing(finding)), "quiet")}
      </>
    );
  }
  return (
    <>
      {restore.problem && <ProblemNotice problem={restore.problem} onDismiss={restore.dismiss} />}
      <ul className={styles.findings} aria-label="Findings">
        {findings.map((finding) => (
          <li key={`${rowId(finding)} ${finding.column} ${finding.code}`}>
            <p className={styles.cell}>
              <Link
                onPress={() => navigate({ screen: "row", row: rowOf(finding), under: "health" })}
              >
                <Plain text={finding.label} />
              </Link>
              <ColumnName name={finding.column} />
              <CellText value={finding.value} />
              {finding.fix !== null && (
                <>
                  <ArrowRight size={13} aria-label="would become" />
                  <ins>
                    <CellText value={finding.fix} />
                  </ins>
                </>
              )}
            </p>
            <div className={styles.buttons}>{buttons(finding)}</div>
            <p>
              <Quiet>
                <Plain text={finding.message} />
              </Quiet>
            </p>
            {finding.dismissal && (
              <p>
                <Plain text={`${finding.dismissal.by}: “${finding.dismissal.reason}”`} />
              </p>
            )}
          </li>
        ))}
      </ul>
      {dismissing && <DismissDialog finding={dismissing} onClose={() => setDismissing(null)} />}
    </>
  );
}

const nameOf = ({ column, label }: HealthFinding) => `${columnLabel(column)} of ${label}`;

function DismissDialog({ finding, onClose }: { finding: HealthFinding; onClose: () => void }) {
  const [reason, setReason] = useState("");
  const dismiss = useAction(() => backend.dismissFinding(finding, reason).then(onClose));
  const buttons = (
    <>
      <Button onPress={onClose}>Cancel</Button>
      <Button look="primary" type="submit" disabled={dismiss.running || reason.trim() === ""}>
        Dismiss
      </Button>
    </>
  );
  return (
    <Dialog
      title={`Dismiss the finding about ${nameOf(finding)}`}
      onSubmit={() => dismiss.run()}
      {...{ buttons, onClose }}
    >
      <Text
        label="Reason"
        placeholder="For example: two listings of one share class"
        value={reason}
        onChange={setReason}
      />
      <p>
        The finding moves to the Dismissed tab, and assistants are no longer told of it. It comes
        back if the value changes.
      </p>
      {dismiss.problem && <ProblemNotice problem={dismiss.problem} />}
    </Dialog>
  );
}
