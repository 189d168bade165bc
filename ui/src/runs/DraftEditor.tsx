import { FileUp, X } from "lucide-react";
import { backend, type ListCheck } from "../backend";
import { useAction } from "../backend/useAction";
import { Button } from "../ui/Button";
import { Quiet } from "../ui/Facts";
import { Lines, Row, Stack, Text, Tick } from "../ui/Form";
import { count, number } from "../ui/format";
import { Notice, ProblemNotice } from "../ui/Notice";
import styles from "./DraftEditor.module.css";
import { Finding, Remark } from "./Finding";
import { Recognised } from "./Recognised";
import type { DraftState } from "./useDraft";

export function DraftEditor({
  draft,
  file,
  check,
  problem,
  setText,
  setTemplates,
  setFile,
  setSweep,
  setFinalists,
  setReuse,
}: DraftState) {
  const pick = useAction(async () => setFile((await backend.pickList()) ?? file));
  return (
    <Stack>
      {draft.finalists && (
        <Notice
          tone="accent"
          title={`The run starts with ${draft.finalists.candidates.length === 0 ? "the best candidates" : count(draft.finalists.candidates.length, "candidate")} from your own prices`}
          detail="Each keeps its own settings, and a record of its local result. BRAIN has other data, so expect other figures."
          action={
            <Button small onPress={() => setFinalists(null)}>
              Leave them out
            </Button>
          }
        />
      )}
      <Lines
        label="Expressions, one on each line"
        rows={6}
        wrap="off"
        placeholder={
          draft.templates ? "rank(ts_delta(<field>, <5,20,60>))" : "rank(ts_delta(close, 5))"
        }
        aria-invalid={Boolean(check?.invalid)}
        value={draft.text}
        onChange={setText}
      />
      <Row>
        {file ? (
          <Button icon={X} onPress={() => setFile(null)}>
            Remove {file.name} ({number(file.candidates)})
          </Button>
        ) : (
          <Button icon={FileUp} disabled={pick.running} onPress={pick.run}>
            Import a file…
          </Button>
        )}
        <Tick
          label="These are templates, with slots to fill"
          value={draft.templates}
          onChange={setTemplates}
        />
        <span className={styles.total} role="status">
          {check && check.total > 0 && inWords(check)}
        </span>
      </Row>
      {draft.templates && (
        <Text
          label="Settings to vary (optional)"
          placeholder="decay: <0,4,8>; neutralization: <MARKET,SECTOR>"
          value={draft.sweep}
          onChange={setSweep}
        />
      )}
      {pick.problem && <ProblemNotice problem={pick.problem} onDismiss={pick.dismiss} />}
      {problem && <ProblemNotice problem={problem} />}
      {check && check.ignored_columns.length > 0 && (
        <Notice
          tone="quiet"
          title={`Ignored ${count(check.ignored_columns.length, "column")}: ${check.ignored_columns.join(", ")}`}
        />
      )}
      {check && check.flagged.length > 0 && (
        <ul className={styles.flagged} aria-label="Findings">
          {check.flagged.map(({ place, expression, findings, repeats, left_out }, i) => (
            <li key={i}>
              <Quiet>{place}</Quiet>
              {findings.map((finding, j) => (
                <Finding key={j} expression={expression} finding={finding} />
              ))}
              {(repeats || left_out) && (
                <Remark
                  expression={expression}
                  text={
                    repeats
                      ? `It repeats ${repeats}.`
                      : "It is left out, because the run has reached its limit."
                  }
                />
              )}
            </li>
          ))}
        </ul>
      )}
      {check && check.known > 0 && (
        <Recognised check={check} reuse={draft.reuse} onChange={setReuse} />
      )}
    </Stack>
  );
}

function inWords({ total, invalid, repeats, left_out }: ListCheck): string {
  const parts = [
    count(total, "expression"),
    invalid > 0 && `${number(invalid)} invalid`,
    repeats > 0 && count(repeats, "repeat"),
    left_out > 0 && `${number(left_out)} over the limit`,
  ];
  return parts.filter(Boolean).join(" · ");
}
