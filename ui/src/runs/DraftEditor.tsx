import { FileUp, X } from "lucide-react";
import { backend, type ListCheck } from "../backend";
import { useAction } from "../backend/useAction";
import { Button } from "../ui/Button";
import { Quiet } from "../ui/Facts";
import { Lines, Row, Stack, Tick } from "../ui/Form";
import { count, number } from "../ui/format";
import { ProblemNotice } from "../ui/Notice";
import styles from "./DraftEditor.module.css";
import { Finding } from "./Finding";
import type { DraftState } from "./useDraft";

export function DraftEditor({
  draft,
  file,
  check,
  problem,
  setText,
  setTemplates,
  setFile,
}: DraftState) {
  const pick = useAction(async () => setFile((await backend.pickList()) ?? file));
  return (
    <Stack>
      <Lines
        label="Expressions, one a line"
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
          label="They are templates, with slots to fill"
          value={draft.templates}
          onChange={setTemplates}
        />
        <span className={styles.total} role="status">
          {check && check.total > 0 && inWords(check)}
        </span>
      </Row>
      {pick.problem && <ProblemNotice problem={pick.problem} onDismiss={pick.dismiss} />}
      {problem && <ProblemNotice problem={problem} />}
      {check && check.flagged.length > 0 && (
        <ul className={styles.flagged} aria-label="Findings">
          {check.flagged.map(({ place, expression, findings }, i) => (
            <li key={i}>
              <Quiet>{place}</Quiet>
              {findings.map((finding, j) => (
                <Finding key={j} expression={expression} finding={finding} />
              ))}
            </li>
          ))}
        </ul>
      )}
    </Stack>
  );
}

function inWords({ total, invalid, repeats }: ListCheck): string {
  const parts = [
    count(total, "expression"),
    invalid > 0 && `${number(invalid)} invalid`,
    repeats > 0 && count(repeats, "repeat"),
  ];
  return parts.filter(Boolean).join(" · ");
}
