// What is wrong with the values that are stored already.

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ShieldCheck, Wrench } from "lucide-react";
import { useState } from "react";
import { backend, type FindingRef, type HealthFilter, type HealthPage } from "../backend";
import { useOutcome } from "../delivery/useOutcome";
import { proposedReport } from "../history/reports";
import { useReviewer } from "../reviewer/Reviewer";
import { FromDatabase } from "../sync/FromDatabase";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { Quiet } from "../ui/Facts";
import { count, number, showMore } from "../ui/format";
import { Notice } from "../ui/Notice";
import { Lead, Page } from "../ui/Page";
import { Panes } from "../ui/Panes";
import { Plain } from "../ui/Plain";
import { Screen } from "../ui/Screen";
import { Tab, Tabs } from "../ui/Tabs";
import { type Kept, useKept } from "../ui/useKept";
import { Counts } from "./Counts";
import { Findings } from "./Findings";
import { KINDS } from "./kinds";

const AT_ONCE = 100;
const ALL: HealthFilter = { code: null, group: null, dismissed: false };
const kept: Kept = new Map();

export function HealthScreen() {
  const [filter, setFilter] = useKept(kept, "filter", ALL);
  const [limit, setLimit] = useState(AT_ONCE);
  const health = useQuery({
    queryKey: ["health", filter, limit],
    // A button must act on the findings that are shown, which may be those of the last filter.
    queryFn: async () => ({ page: await backend.dataHealth(filter, limit), shown: filter }),
    placeholderData: keepPreviousData,
  });
  const onFilter = (next: HealthFilter) => {
    setFilter(next);
    setLimit(AT_ONCE);
  };
  const dismissed = health.data?.page.dismissed;
  const tabs = (
    <Tabs label="Lists of findings">
      <Tab label="Findings" current={!filter.dismissed} onPress={() => onFilter(ALL)} />
      <Tab
        label="Dismissed"
        note={dismissed ? number(dismissed) : undefined}
        current={filter.dismissed}
        onPress={() => onFilter({ ...ALL, dismissed: true })}
      />
    </Tabs>
  );
  return (
    <Screen title="Data health" about="Values in the database that look wrong" tabs={tabs}>
      <FromDatabase query={health} what="every row" nothingYet="Nothing to check yet">
        {({ page, shown }) =>
          page.total === 0 && shown.code === null && shown.group === null ? (
            <Nothing page={page} dismissed={shown.dismissed} />
          ) : (
            <Panes label="Counts" list={<Counts {...{ page, filter, onFilter }} />}>
              <Chosen
                key={JSON.stringify(shown)}
                page={page}
                filter={shown}
                onMore={() => setLimit(limit + 5 * AT_ONCE)}
              />
            </Panes>
          )
        }
      </FromDatabase>
    </Screen>
  );
}

const stillReading = (rows: number) =>
  `The documents of ${count(rows, "row")} are still being read, and may bring more findings.`;

function Nothing({ page, dismissed }: { page: HealthPage; dismissed: boolean }) {
  if (dismissed) {
    const text = "A finding that you dismiss stays here until its value changes.";
    return <Empty icon={ShieldCheck} title="Nothing is dismissed" text={text} />;
  }
  const text =
    page.unread_rows > 0
      ? stillReading(page.unread_rows)
      : "Alpha Desk checks every table that can be edited, against its rules and against its rows’ documents. It has found no problem.";
  return <Empty icon={ShieldCheck} tone="good" title="Nothing looks wrong" text={text} />;
}

type Props = { page: HealthPage; filter: HealthFilter; onMore: () => void };

function Chosen({ page: { findings, total, fixable, unread_rows }, filter, onMore }: Props) {
  const { withName } = useReviewer();
  const { run, running, notice } = useOutcome();
  const fix = (only: FindingRef | null) =>
    withName(() => run(async () => proposedReport(await backend.fixFindings(filter, only))));
  const [kind, about] = filter.code
    ? KINDS[filter.code]
    : ["All kinds", "The most serious come first."];
  const title = filter.group === null ? kind : `${kind}: ${filter.group || "(blank)"}`;
  return (
    <Page wide>
      <Lead title={<Plain text={title} />} text={`${count(total, "finding")}. ${about}`}>
        {fixable > 0 && (
          <Button look="primary" icon={Wrench} disabled={running} onPress={() => fix(null)}>
            Propose {fixable === 1 ? "1 fix" : `${number(fixable)} fixes`}
          </Button>
        )}
      </Lead>
      {notice}
      {unread_rows > 0 && <Notice tone="quiet" title={stillReading(unread_rows)} />}
      {total > 0 ? (
        <Findings findings={findings} isBusy={running} onFix={fix} />
      ) : (
        <Quiet>There are no findings of this kind left.</Quiet>
      )}
      {total > findings.length && (
        <Button onPress={onMore}>{showMore(total - findings.length, "finding")}</Button>
      )}
    </Page>
  );
}
