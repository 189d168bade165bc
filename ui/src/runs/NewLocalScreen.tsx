import { useQuery } from "@tanstack/react-query";

import { type BacktestSet, backend, type LocalForm, type Thresholds } from "../backend";
import { useAction } from "../backend/useAction";
import { modelQuery } from "../connections/ModelSection";
import { useNavigate } from "../shell/routes";
import { Fact, Facts, Quiet } from "../ui/Facts";
import { Fields, Select, Stack, Text, Tick } from "../ui/Form";
import { count } from "../ui/format";
import { Notice } from "../ui/Notice";
import { Lead, Loaded, Page, Section } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { Screen } from "../ui/Screen";
import { useFields } from "../ui/useFields";
import type { Kept } from "../ui/useKept";
import { useWhileShown } from "../ui/useWhileShown";
import { NoPrices } from "../workbench/NoPrices";
import { setsQuery } from "../workbench/queries";
import { SettingsFields } from "../workbench/SettingsFields";
import { setOptions, USUAL_SETTINGS, usualSet } from "../workbench/words";
import { added } from "./added";
import { CreateRun } from "./CreateRun";
import { DraftEditor } from "./DraftEditor";
import { useDraft } from "./useDraft";

/** The new local run that is being filled in. */
const unsent: Kept = new Map();

export function NewLocalScreen() {
  const sets = useQuery(setsQuery);
  return (
    <Screen title="New local run" about="Test a list of ideas on your own prices">
      <Loaded query={sets} what="the price sets">
        {(sets) => {
          const first = usualSet(sets);
          return first ? <Plan sets={sets} first={first} /> : <NoPrices />;
        }}
      </Loaded>
    </Screen>
  );
}

function Plan({ sets, first }: { sets: BacktestSet[]; first: BacktestSet }) {
  const navigate = useWhileShown(useNavigate());
  const model = useQuery(modelQuery).data;
  const thresholds = useQuery({ queryKey: ["thresholds"], queryFn: backend.thresholds }).data ?? [];
  const [plan, field] = useFields(
    {
      name: "",
      prices: "",
      settings: USUAL_SETTINGS,
      thresholds: "wide" as Thresholds,
      most: "1000",
      repair: false,
    },
    unsent,
  );
  const set = sets.find(({ name }) => name === plan.prices) ?? first;
  const isWhole = /^[1-9]\d{0,5}$/.test(plan.most);
  const local: LocalForm = {
    prices: set.name,
    settings: plan.settings,
    thresholds: plan.thresholds,
    most: isWhole ? Number(plan.most) : 1000,
    repair: plan.repair,
  };
  const draft = useDraft({ new: { local } }, unsent);
  const create = useAction(async () => {
    const [id, outcome] = await backend.createRun(plan.name, { local }, draft.draft);
    unsent.clear();
    navigate({ screen: "run", id, news: draft.check?.total ? added(outcome) : undefined });
  });
  const cancel = () => {
    unsent.clear();
    navigate({ screen: "runs" });
  };
  return (
    <Page>
      <Lead
        title="Backtest many ideas at once"
        text="The backtests run on this computer, and need no account. You can try the strongest ideas on BRAIN afterwards."
      />
      <Section title="Prices">
        <Stack>
          <Select
            label="Price set"
            options={setOptions(sets)}
            {...field("prices")}
            value={set.name}
          />
          <Facts>
            <Fact label="It holds">
              {count(set.symbols, "symbol")} from {set.first_day} to {set.last_day}, and has had{" "}
              {count(set.trials, "trial")}
            </Fact>
            <Fact label="Fields">
              <Plain text={[...set.fields, ...set.groups].join(", ")} />
            </Fact>
          </Facts>
        </Stack>
      </Section>
      <Section
        title="Your candidates"
        tools={<Quiet>You can also ask an AI model for ideas later</Quiet>}
      >
        <DraftEditor {...draft} />
      </Section>
      <Section title="Backtest settings">
        <Stack>
          <SettingsFields
            set={set}
            settings={plan.settings}
            onChange={field("settings").onChange}
          />
        </Stack>
      </Section>
      <Section title="Thresholds and limits">
        <Stack>
          <Fields>
            <Select
              label="A strong result needs at least"
              options={thresholds.map(({ name, label }) => [name, label])}
              {...field("thresholds")}
            />
            <Text label="Limit on candidates" inputMode="numeric" {...field("most")} />
          </Fields>
          {!isWhole && <Quiet>The limit must be a whole number from 1 to 999,999.</Quiet>}
          {model?.model && (
            <Tick label="Ask the model to repair weak candidates" {...field("repair")} />
          )}
          {plan.repair && (
            <Notice
              tone="quiet"
              title={`Each request for a repair goes to ${model?.model} at ${model?.endpoint}`}
              detail="The request holds the candidate’s expression, settings and results, the names of the set’s fields, and up to five approved method cards. No prices are sent."
            />
          )}
        </Stack>
      </Section>
      <Text label="Name of the run (optional)" maxLength={80} {...field("name")} />
      <CreateRun
        problem={create.problem}
        disabled={!isWhole || !draft.isChecked || create.running}
        note="Each backtest counts as a trial of this price set."
        onCreate={create.run}
        onCancel={cancel}
      />
    </Page>
  );
}
