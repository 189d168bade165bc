import { useQuery } from "@tanstack/react-query";
import { CircleX, Play, TriangleAlert } from "lucide-react";
import { useEffect, useMemo, useState } from "react";
import type { BacktestSet, ExpressionFinding, OperatorHelp } from "../backend";
import { Button } from "../ui/Button";
import { capitalised } from "../ui/format";
import { Prose } from "../ui/Notice";
import { Link } from "../ui/Page";
import styles from "./ExpressionBox.module.css";
import { openCall, rangeOf, reachedParameter } from "./editor/calls";
import { operatorsQuery } from "./queries";
import type { Bench } from "./useBench";

export function ExpressionBox({ set, bench }: { set: BacktestSet; bench: Bench }) {
  const { text, findings, isChecked, backtest, cancelling } = bench;
  const operators = useQuery(operatorsQuery).data ?? [];
  const [cursor, setCursor] = useState(0);
  const [isCompleting, setCompleting] = useState(false);
  // It is large, so the window starts without it.
  const [loaded, setLoaded] = useState<typeof import("./editor/Editor")>();
  useEffect(() => void import("./editor/Editor").then(setLoaded), []);

  const mend = (finding: ExpressionFinding) => {
    const { from, to } = rangeOf(text, finding);
    if (isChecked) bench.setText(text.slice(0, from) + finding.suggestion + text.slice(to));
  };
  // An empty editor, or a name that is half typed, is no mistake yet.
  const isUnfinished = text.trim() === "" || isCompleting;
  const listed = useMemo(
    () => findings.filter((finding) => !isUnfinished || finding.class === "INVALID_SETTING"),
    [findings, isUnfinished],
  );

  return (
    <div>
      <div className={styles.box}>
        <div className={styles.editor} aria-busy={!loaded}>
          {loaded && (
            <loaded.Editor
              text={text}
              vocabulary={{ ...set, operators }}
              findings={isChecked ? listed : undefined}
              onChange={bench.setText}
              onCursor={setCursor}
              onCompleting={setCompleting}
            />
          )}
        </div>
        <div className={styles.foot}>
          <Signature before={text.slice(0, cursor)} operators={operators} />
          {backtest.running && (
            <span className={styles.cancel}>
              <Button onPress={cancelling.run}>{cancelling.done ? "Cancelling…" : "Cancel"}</Button>
            </span>
          )}
          <Button
            look="primary"
            icon={Play}
            shortcut="backtest"
            disabled={text.trim() === ""}
            aria-disabled={backtest.running}
            onPress={() => bench.run()}
          >
            Backtest
          </Button>
        </div>
      </div>
      <ul className={styles.findings} aria-label="Findings" aria-live="polite">
        {listed.map((finding, i) => (
          <li key={i} data-tone={finding.severity === "error" ? "bad" : "warn"}>
            {finding.severity === "error" ? (
              <CircleX size={14} aria-label="Error" />
            ) : (
              <TriangleAlert size={14} aria-label="Warning" />
            )}
            <p>
              {finding.class === "INVALID_SETTING" ? (
                <Prose text={`Settings: ${finding.message}.`} />
              ) : (
                <Prose text={`${placeOf(finding, text)}: ${finding.message}.`} />
              )}{" "}
              {finding.suggestion && finding.class !== "INVALID_SETTING" && (
                <Link onPress={() => mend(finding)}>Use {finding.suggestion}</Link>
              )}
            </p>
          </li>
        ))}
      </ul>
    </div>
  );
}

const placeOf = ({ line, column }: ExpressionFinding, text: string) =>
  capitalised(`${text.includes("\n") ? `line ${line}, ` : ""}column ${column}`);

/** What the operator around the cursor takes, with the argument being written in bold. */
function Signature({ before, operators }: { before: string; operators: OperatorHelp[] }) {
  const call = openCall(before);
  const operator = operators.find(({ name }) => name === call?.operator);
  if (!call || !operator) {
    return <p className={styles.help}>Ctrl+Space lists the fields and operators.</p>;
  }
  const reached = reachedParameter(operator, call);
  return (
    <p className={styles.help} title={operator.summary} data-signature>
      <code>
        {operator.name}(
        {operator.parameters.map((parameter, i) => (
          <span key={parameter}>
            {i > 0 && ", "}
            {i === reached ? <strong>{parameter}</strong> : parameter}
          </span>
        ))}
        )
      </code>
      <span>
        <Prose text={operator.summary} />
      </span>
    </p>
  );
}
