// How an alpha compares with the rest of the short list, and with those already submitted.

import { GitCompare } from "lucide-react";
import { useState } from "react";
import { backend, type Shortlisted } from "../backend";
import { useAction } from "../backend/useAction";
import { phrasesInWords } from "../runs/looks";
import { More } from "../runs/report/CandidateTable";
import { Button } from "../ui/Button";
import { Quiet } from "../ui/Facts";
import { Stack } from "../ui/Form";
import { Notice, ProblemNotice } from "../ui/Notice";
import { Link, Section, Table } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { Time } from "../ui/Time";
import { ratio } from "../workbench/words";

type BetProps = { one: Shortlisted; alike: Shortlisted[]; onChoose: (one: Shortlisted) => void };

export function SameBet({ one, alike, onChoose }: BetProps) {
  const [limit, setLimit] = useState(5);
  const ours = new Map(one.settings_in_words);
  const differences = ({ settings_in_words }: Shortlisted) =>
    settings_in_words.filter(([name, value]) => ours.get(name) !== value);
  if (alike.length === 0) return null;
  return (
    <Section
      title="The same bet"
      tools={<Quiet>These gain and lose on the same days, so holding several adds little</Quiet>}
    >
      <Table columns={["Expression", "Other settings", "Sharpe", "Correlation"]}>
        {alike.slice(0, limit).map((other) => (
          <tr key={other.candidate_id}>
            <td data-wraps>
              <Link onPress={() => onChoose(other)}>
                <code>
                  <Plain text={other.expression.slice(0, 200)} />
                </code>
              </Link>
            </td>
            <td data-wraps>
              <Quiet>
                <Plain text={phrasesInWords(differences(other)) || "–"} />
              </Quiet>
            </td>
            <td>{ratio(other.metrics?.sharpe)}</td>
            <td>{other.same_bet_as ? ratio(other.same_bet_as.correlation) : "The best"}</td>
          </tr>
        ))}
      </Table>
      <More left={alike.length - limit} onPress={() => setLimit(limit + 50)} />
    </Section>
  );
}

export function Submitted({ one: { candidate_id, submitted } }: { one: Shortlisted }) {
  const compare = useAction(() => backend.compareWithSubmitted(candidate_id));
  const tools = (
    <>
      {submitted && (
        <Quiet>
          <Time at={submitted.at} />
        </Quiet>
      )}
      <Button small icon={GitCompare} disabled={compare.running} onPress={compare.run}>
        {compare.running ? "Comparing…" : submitted ? "Compare again" : "Compare now"}
      </Button>
    </>
  );
  return (
    <Section title="Your submitted alphas" tools={tools}>
      <Stack>
        {compare.problem && <ProblemNotice problem={compare.problem} onDismiss={compare.dismiss} />}
        {Boolean(compare.result?.unanswered) && (
          <Notice tone="warn" title="BRAIN had no comparison for this alpha" />
        )}
        {submitted?.is_same_bet && (
          <Notice tone="warn" title="It is the same bet as an alpha that you have submitted" />
        )}
        {!submitted ? (
          <Quiet>
            BRAIN can tell you whether this alpha resembles one that you have submitted. Asking
            spends no quota.
          </Quiet>
        ) : submitted.closest.length === 0 ? (
          <Quiet>BRAIN lists no submitted alpha like it.</Quiet>
        ) : (
          <Table columns={["Submitted alpha", "Sharpe", "Correlation"]}>
            {submitted.closest.map(({ alpha_id, name, sharpe, correlation }) => (
              <tr key={alpha_id}>
                <td data-wraps>
                  <Plain text={[alpha_id, name].filter(Boolean).join(" · ")} />
                </td>
                <td>{ratio(sharpe)}</td>
                <td>{ratio(correlation)}</td>
              </tr>
            ))}
          </Table>
        )}
      </Stack>
    </Section>
  );
}
