import { useQuery } from "@tanstack/react-query";
import { Library } from "lucide-react";
import { useState } from "react";
import { backend, type RunId } from "../backend";
import { ResearchScreen } from "../runs/ResearchScreen";
import { More } from "../runs/report/CandidateTable";
import { usePages } from "../runs/report/usePages";
import { Empty } from "../ui/Empty";
import { Quiet } from "../ui/Facts";
import { Fields, Row, Select, Stack, Text, Tick } from "../ui/Form";
import { number } from "../ui/format";
import { ProblemNotice } from "../ui/Notice";
import { Loading, Page } from "../ui/Page";
import { useFields } from "../ui/useFields";
import { useSettled } from "../ui/useSettled";
import { EntryDialog } from "./EntryDialog";
import { EntryTable } from "./EntryTable";
import { type Filters, limitOf, NO_FILTERS, type Order, queryOf } from "./filters";

const RESULTS = [
  ["", "Anywhere"],
  ["brain", "BRAIN"],
  ["local", "Local backtests"],
  ["replay", "Replays"],
] as const;

const LIMITS = [
  ["sharpe", "Sharpe at least"],
  ["fitness", "Fitness at least"],
  ["turnover", "Turnover at most, %"],
] as const;

export function LibraryScreen({ run }: { run?: RunId }) {
  const runs = useQuery({ queryKey: ["runs"], queryFn: backend.runs }).data ?? [];
  const [filters, field] = useFields({ ...NO_FILTERS, run: run ?? "" });
  const [order, setOrder] = useState<Order>({ by: "sharpe", descending: true });
  const [opened, open] = useState<string | null>(null);
  const settled = useSettled(JSON.stringify(filters));
  const query = queryOf(JSON.parse(settled) as Filters, order);
  const { rows, total, left, showMore, problem } = usePages({
    queryKey: ["library", query],
    atFirst: 50,
    read: (range) => backend.libraryPage(query, range),
    idOf: (entry) => entry.key,
  });
  const entry = rows?.find(({ key }) => key === opened);
  const unread = LIMITS.find(([name]) => Number.isNaN(limitOf(filters[name])));
  if (total === 0 && runs.length === 0 && isUnfiltered(filters, settled)) {
    return (
      <ResearchScreen part="library">
        <Empty
          icon={Library}
          title="Nothing has been tried yet"
          text="Every backtest and simulation will be kept here, so that you can find it again."
        />
      </ResearchScreen>
    );
  }
  return (
    <ResearchScreen part="library">
      <Page wide>
        <Stack>
          <Fields>
            <Text label="Expression or note" {...field("text")} />
            <Text label="Uses the fields" placeholder="close, volume" {...field("fields")} />
            <Text label="Uses the operators" placeholder="ts_delta" {...field("operators")} />
            <Select
              label="Run"
              options={[
                ["", "Any"],
                ...runs.map(
                  ({ run_id, name, dataset }) =>
                    [run_id, name ?? `${dataset} · ${run_id.slice(0, 8)}`] as const,
                ),
              ]}
              {...field("run")}
            />
          </Fields>
          <Fields>
            {LIMITS.map(([name, label]) => (
              <Text
                key={name}
                label={label}
                inputMode="decimal"
                aria-invalid={Number.isNaN(limitOf(filters[name]))}
                {...field(name)}
              />
            ))}
            <Select label="Results from" options={RESULTS} {...field("results")} />
          </Fields>
          <Row>
            <Tick label="Only starred" {...field("starred")} />
            <span role="status">
              <Quiet>
                {total !== undefined && `${number(total)} ${total === 1 ? "try" : "tries"}`}
                {unread && `. “${unread[1]}” is not a number, and is ignored.`}
              </Quiet>
            </span>
          </Row>
        </Stack>
        {problem ? (
          <ProblemNotice problem={problem} />
        ) : !rows ? (
          <Loading what="the library" />
        ) : rows.length === 0 ? (
          <Quiet>Nothing that has been tried matches this search.</Quiet>
        ) : (
          <div>
            <EntryTable rows={rows} order={order} onOrder={setOrder} onOpen={open} />
            <More left={left} onPress={showMore} />
          </div>
        )}
      </Page>
      {entry && <EntryDialog key={entry.key} entry={entry} onClose={() => open(null)} />}
    </ResearchScreen>
  );
}

const isUnfiltered = (filters: Filters, settled: string) =>
  [JSON.stringify(filters), settled].every((json) => json === JSON.stringify(NO_FILTERS));
