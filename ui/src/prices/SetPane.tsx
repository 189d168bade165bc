import { ChartLine, Eye, EyeOff, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import {
  backend,
  type PriceColumn,
  type PriceColumnKind,
  type PriceSet,
  type PriceVersion,
} from "../backend";
import { useAction } from "../backend/useAction";
import { useNavigate } from "../shell/routes";
import { Button } from "../ui/Button";
import { Fact, Facts, Quiet } from "../ui/Facts";
import { count, number, shortTime } from "../ui/format";
import { Notice, ProblemNotice } from "../ui/Notice";
import { Lead, Link, Page, Section, Table } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { Coverage } from "./Coverage";
import styles from "./Prices.module.css";
import { Seal } from "./Seal";
import { Warnings } from "./Warnings";
import { COLUMN_KINDS, day, period } from "./words";

const FIELDS_AT_FIRST = 12;

type Props = { set: PriceSet; newest: PriceVersion; news: ReactNode; onAdd: () => void };

export function SetPane({ set, newest, news, onAdd }: Props) {
  const navigate = useNavigate();
  const [chosen, choose] = useState<string>();
  const hide = useAction(async (hidden: boolean) => {
    // It stays in view until the person leaves it, so that they can undo this.
    navigate({ screen: "prices", set: set.name });
    await backend.hidePrices(set.name, hidden);
  });
  const version = set.versions.find(({ id }) => id === chosen) ?? newest;
  const hasGroups = version.columns.some(({ kind }) => kind === "group");
  return (
    <Page wide>
      {news}
      <Lead
        title={<Plain text={set.name} />}
        text={`${count(version.symbols, "symbol")} over ${count(version.days, "day")}, from ${period(version)}`}
      >
        <Button look="quiet" icon={set.hidden ? Eye : EyeOff} onPress={() => hide.run(!set.hidden)}>
          {set.hidden ? "Use it again" : "Hide this set"}
        </Button>
        {!set.synthetic && (
          <Button icon={Plus} onPress={onAdd}>
            Add to this set
          </Button>
        )}
        <Button
          look="primary"
          icon={ChartLine}
          disabled={set.hidden}
          onPress={() => navigate({ screen: "workbench", prices: set.name })}
        >
          Open in the Workbench
        </Button>
      </Lead>
      {hide.problem && <ProblemNotice problem={hide.problem} />}
      {set.hidden && (
        <Notice
          tone="quiet"
          title="This set is hidden, so it is not offered for new backtests, searches or runs"
          detail="Nothing has been deleted. Its trials stay counted, and its runs can still be verified."
        />
      )}
      {set.synthetic && (
        <Notice
          tone="accent"
          title="These prices are synthetic, and say nothing about any market"
          detail="Three patterns were planted in them for you to find. In the Workbench, try `rank(volume / adv20)`, `rank(-ts_sum(returns, 5))` and `group_rank(-returns, sector)`."
        />
      )}
      {version !== newest && (
        <Notice
          tone="quiet"
          title="You are looking at an earlier version. New backtests use the newest one."
          action={
            <Button small onPress={() => choose(undefined)}>
              Show the newest
            </Button>
          }
        />
      )}
      <Coverage set={set} version={version} />
      <Section title="Fields" tools={<Quiet>A field with gaps shows how complete it is</Quiet>}>
        <Facts>
          {(Object.keys(COLUMN_KINDS) as PriceColumnKind[]).map((kind) => (
            <Fields
              key={kind}
              label={COLUMN_KINDS[kind]}
              columns={version.columns.filter((column) => column.kind === kind)}
            />
          ))}
          {!hasGroups && (
            <Fact label="Groups">
              There are none yet. To compare stocks within their sector, drop a file of symbols and
              sectors on this window.
            </Fact>
          )}
        </Facts>
      </Section>
      {!set.synthetic && (
        <Section title="What the import found">
          <Warnings warnings={version.warnings} />
        </Section>
      )}
      <Seal set={set} version={newest} />
      <Section title="Versions">
        <Table columns={["Version", "Imported", "From", "Symbols", "Last day"]}>
          {[...set.versions].reverse().map((one) => (
            <tr key={one.id}>
              <td>
                {one === version ? (
                  <code>{one.id.slice(0, 8)}</code>
                ) : (
                  <Link onPress={() => choose(one.id)}>
                    <code>{one.id.slice(0, 8)}</code>
                  </Link>
                )}
              </td>
              <td>{shortTime(one.imported_at)}</td>
              <td data-fills title={one.source}>
                <Plain text={one.source} />
              </td>
              <td>{number(one.symbols)}</td>
              <td>{day(one.last_day)}</td>
            </tr>
          ))}
        </Table>
      </Section>
    </Page>
  );
}

/** A field with values on fewer days than the close says on how many. */
function Fields({ label, columns }: { label: string; columns: PriceColumn[] }) {
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? columns : columns.slice(0, FIELDS_AT_FIRST);
  if (columns.length === 0) return null;
  return (
    <Fact label={label}>
      <ul className={styles.fields}>
        {shown.map(({ name, filled }) => {
          const percent = Math.round(100 * (filled ?? 0));
          return (
            <li key={name}>
              <code>{name}</code>
              {percent < 100 && <small>{percent}%</small>}
            </li>
          );
        })}
        {shown.length < columns.length && (
          <li>
            <Link onPress={() => setShowsAll(true)}>{columns.length - shown.length} more</Link>
          </li>
        )}
      </ul>
    </Fact>
  );
}
