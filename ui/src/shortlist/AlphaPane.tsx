import { useQuery } from "@tanstack/react-query";
import { ExternalLink, RefreshCw } from "lucide-react";
import type { ReactNode } from "react";
import { type AlphaId, backend, type PlatformCheck, type Shortlisted } from "../backend";
import { useAction } from "../backend/useAction";
import { TryOnBrain } from "../live/TryOnBrain";
import { cellName, phrasesInWords } from "../runs/looks";
import { Provenance } from "../runs/Provenance";
import { Figure } from "../runs/report/Charts";
import { useNavigate } from "../shell/routes";
import { Button } from "../ui/Button";
import { Code } from "../ui/Code";
import { CopyButton } from "../ui/CopyButton";
import { Facts, Quiet } from "../ui/Facts";
import { Mark } from "../ui/Mark";
import { Notice, ProblemNotice } from "../ui/Notice";
import { Lead, Link, Page, Section, Table } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { Time } from "../ui/Time";
import { basisPoints, percent, ratio } from "../workbench/words";
import styles from "./AlphaPane.module.css";
import { SameBet, Submitted } from "./Likeness";
import { CHECKS, LISTS, uncountedLook } from "./looks";

const PLATFORM = "https://platform.worldquantbrain.com/alpha/";

type Checking = { one: Shortlisted; hasLeft: boolean; onCheck: () => void };

type Props = Checking & {
  /** The rest of its bet. */
  alike: Shortlisted[];
  notice: ReactNode;
  onChoose: (one: Shortlisted) => void;
};

export function AlphaPane({ one, alike, notice, hasLeft, onCheck, onChoose }: Props) {
  const navigate = useNavigate();
  const { candidate_id: id, alpha_id, metrics, basis } = one;
  const chart = useQuery({ queryKey: ["pnl", id], queryFn: () => backend.pnlChart(id) }).data;
  const open = useAction((alpha: AlphaId) =>
    backend.openSource(PLATFORM + encodeURIComponent(alpha)),
  );
  const figures = {
    Sharpe: ratio(metrics?.sharpe),
    Fitness: ratio(metrics?.fitness),
    Turnover: percent(metrics?.turnover),
    Returns: percent(one.returns),
    Drawdown: percent(one.drawdown),
    Margin: one.margin === null ? "–" : basisPoints(one.margin),
  };
  const settings = one.settings_in_words.filter(([key]) => basis || !(key in one.cell));
  const meaning = hasLeft
    ? "It has failed a check, and so has left the Short list."
    : LISTS[one.list].meaning;
  return (
    <Page>
      {notice}
      <Lead
        title={<Plain text={basis ? "A local result" : `Alpha ${alpha_id ?? "with no ID"}`} />}
        text={
          one.shortfall
            ? "It passed both tests of its search."
            : basis
              ? meaning
              : `${meaning} To submit it, open it on BRAIN.`
        }
      >
        {basis && <TryOnBrain small run={one.run_id} candidates={[id]} />}
        {alpha_id && (
          <>
            <CopyButton text={alpha_id} />
            <Button small icon={ExternalLink} onPress={() => open.run(alpha_id)}>
              Open on BRAIN
            </Button>
          </>
        )}
      </Lead>
      {one.search_verdict === "luck" && (
        <Notice tone="warn" title="It comes from a search whose verdict was “Likely luck”." />
      )}
      {one.failed_its_search && (
        <Notice
          tone="warn"
          title="It failed the tests of its search, so its result is likely luck."
        />
      )}
      {one.shortfall && (
        <Notice tone="warn" title="It does not meet the usual thresholds" detail={one.shortfall} />
      )}
      {open.problem && <ProblemNotice problem={open.problem} onDismiss={open.dismiss} />}
      <div>
        <Code label="Expression" text={one.expression} />
        <p className={styles.source}>
          <Link onPress={() => navigate({ screen: "run", id: one.run_id })}>
            <Plain text={one.run_name ?? one.dataset} />
          </Link>
          <Quiet>
            {" "}
            · {!basis && `${cellName(one.cell)} · `}
            <Plain text={one.mechanism_claim} />
          </Quiet>
        </p>
        <p className={styles.source}>
          <Quiet>
            <Plain text={`Settings: ${phrasesInWords(settings)}`} />
          </Quiet>
        </p>
      </div>
      <dl className={styles.figures}>
        {Object.entries(figures).map(([name, figure]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      {(basis || one.reused_from || one.local_origin) && (
        <Facts>
          <Provenance {...one} />
        </Facts>
      )}
      {!basis && <PlatformChecks one={one} hasLeft={hasLeft} onCheck={onCheck} />}
      <SameBet one={one} alike={alike} onChoose={onChoose} />
      {chart ? (
        <div className={styles.chart}>
          <Figure chart={chart} />
        </div>
      ) : (
        !basis && (
          <Quiet>
            Its profit and loss will be charted here once BRAIN has checked or compared it.
          </Quiet>
        )
      )}
      {alpha_id && !hasLeft && <Submitted one={one} />}
    </Page>
  );
}

function PlatformChecks({ one, hasLeft, onCheck }: Checking) {
  const check = useAction(() => {
    onCheck();
    return backend.platformCheck(one.candidate_id);
  });
  return (
    <Section
      title="BRAIN’s checks"
      tools={
        <>
          {one.checked_at && (
            <Quiet>
              <Time at={one.checked_at} />
            </Quiet>
          )}
          <Button small icon={RefreshCw} disabled={check.running || hasLeft} onPress={check.run}>
            {check.running ? "Checking…" : one.checked_at ? "Check again" : "Check now"}
          </Button>
        </>
      }
    >
      {check.problem && <ProblemNotice problem={check.problem} onDismiss={check.dismiss} />}
      {one.failed_try && !hasLeft && (
        <Notice
          tone="warn"
          title="The last check got no answer, so these results are from the one before."
          detail={one.failed_try}
        />
      )}
      <Checks checks={(hasLeft && check.result) || one.checks} uncounted={one.uncounted_checks} />
    </Section>
  );
}

function Checks({ checks, uncounted }: { checks: PlatformCheck[]; uncounted: string[] }) {
  return (
    checks.length > 0 && (
      <Table columns={["Check", "Result", "Limit", "Value"]}>
        {checks.map(({ name, status, limit, value, message }, i) => (
          <tr key={i}>
            <td data-wraps>
              <Plain text={name} />{" "}
              {message && (
                <Quiet>
                  <Plain text={message} />
                </Quiet>
              )}
            </td>
            <td>
              <Mark
                {...(status !== "PASS" && uncounted.includes(name)
                  ? uncountedLook(status)
                  : CHECKS[status])}
              />
            </td>
            <td data-wraps>
              <Plain text={limit ?? "–"} />
            </td>
            <td data-wraps>
              <Plain text={value ?? "–"} />
            </td>
          </tr>
        ))}
      </Table>
    )
  );
}
