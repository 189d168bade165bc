import { useQuery } from "@tanstack/react-query";
import { ChartLine } from "lucide-react";
import { type BacktestSet, backend, type LocalForm, type Thresholds } from "../backend";
import { useAction } from "../backend/useAction";
import { modelQuery } from "../connections/ModelSection";
import { useNavigate } from "../shell/routes";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { Fact, Facts, Quiet } from "../ui/Facts";
import { Fields, Row, Select, Stack, Text, Tick } from "../ui/Form";
import { count } from "../ui/format";
import { Notice, ProblemNotice } from "../ui/Notice";
import { Lead, Loaded, Page, Section } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { Screen } from "../ui/Screen";
import { useFields } from "../ui/useFields";
import type { Kept } from "../ui/useKept";
import { useWhileShown } from "../ui/useWhileShown";
import { setsQuery } from "../workbench/queries";
import { SettingsFields } from "../workbench/SettingsFields";
import { USUAL_SETTINGS } from "../workbench/words";
import { added } from "./added";
import { DraftEditor } from "./DraftEditor";
import { useDraft } from "./useDraft";

/** The new local run that is being filled in. */
const unsent: Kept = new Map();

export function NewLocalScreen() {
  const navigate = useNavigate();
  const sets = useQuery(setsQuery);
  return (
    <Screen title="New local run" about="Backtests on your own prices, which spend no quota">
      <Loaded query={sets} what="the price sets">
        {([first, ...others]) =>
          first ? (
            <Plan sets={[first, ...others]} />
          ) : (
            <Empty
              icon={ChartLine}
              title="There are no prices yet"
              text="A local run needs a price set. Import your own, or start with the synthetic sample."
            >
              <Button look="primary" onPress={() => navigate({ screen: "prices" })}>
                Open Prices
              </Button>
            </Empty>
          )
        }
      </Loaded>
    </Screen>
  );
}

function Plan({ sets }: { sets: [BacktestSet, ...BacktestSet[]] }) {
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
  const set = sets.find(({ name }) => name === plan.prices) ?? sets[0];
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
        text="The results are local estimates. What is strong can then be tried on BRAIN."
      />
      <Section title="Prices">
        <Stack>
          <Select
            label="Price set"
            options={sets.map(({ name, synthetic }) => [
              name,
              synthetic ? `${name} (synthetic)` : name,
            ])}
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
      <Section title="Your candidates" tools={<Quiet>Or ask a model, once the run exists</Quiet>}>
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
              label="Strong means"
              options={thresholds.map(({ name, label }) => [name, label])}
              {...field("thresholds")}
            />
            <Text label="Most candidates" inputMode="numeric" {...field("most")} />
          </Fields>
          {!isWhole && <Quiet>The limit is a whole number from 1 to 999,999.</Quiet>}
          {model?.model && (
            <Tick label="Ask the model to repair weak candidates" {...field("repair")} />
          )}
          {plan.repair && (
            <Notice
              tone="quiet"
              title={`Each repair goes to ${model?.model} at ${model?.endpoint}`}
              detail="It holds the candidate's expression, settings and metrics, the names of the set's fields, and up to five approved method cards. It holds no prices."
            />
          )}
        </Stack>
      </Section>
      <Text label="Name of the run (optional)" maxLength={80} {...field("name")} />
      {create.problem && <ProblemNotice problem={create.problem} />}
      <Row>
        <Button
          look="primary"
          disabled={!isWhole || !draft.isChecked || create.running}
          onPress={create.run}
        >
          Create run
        </Button>
        <Button onPress={cancel}>Cancel</Button>
        <Quiet>Each backtest counts as a trial of this price set.</Quiet>
      </Row>
    </Page>
  );
}
