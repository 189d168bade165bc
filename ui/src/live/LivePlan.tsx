import { useQuery } from "@tanstack/react-query";
import {
  type Budget,
  backend,
  type DatasetChoices,
  type DataType,
  type LiveForm,
  type RunCell,
  type Thresholds,
} from "../backend";
import { useAction } from "../backend/useAction";
import { modelQuery } from "../connections/ModelSection";
import { added } from "../runs/added";
import { CreateRun } from "../runs/CreateRun";
import { DraftEditor } from "../runs/DraftEditor";
import { DATA_TYPES } from "../runs/looks";
import { useDraft } from "../runs/useDraft";
import { useNavigate } from "../shell/routes";

import { Quiet } from "../ui/Facts";
import { Fields, Select, Stack, Text, Tick } from "../ui/Form";
import { capitalised } from "../ui/format";
import { Notice } from "../ui/Notice";
import { Section } from "../ui/Page";
import { useFields } from "../ui/useFields";
import { useKept } from "../ui/useKept";
import { useWhileShown } from "../ui/useWhileShown";
import { budgetInWords, spending } from "./budget";
import { unsent } from "./unsent";

const LABELS: Record<string, string> = {
  neutralization: "Neutralization",
  decay: "Decay, in days",
  truncation: "Truncation",
  pasteurization: "Pasteurization",
  nanHandling: "NaN handling",
};

type Chosen = { dataset: string; cell: RunCell; choices: DatasetChoices };

/** All of the form that follows the choice of a dataset. */
export function LivePlan({ on }: { on: Chosen | null }) {
  const navigate = useWhileShown(useNavigate());
  const model = useQuery(modelQuery).data;
  const [settings, setSettings] = useKept<Record<string, string>>(unsent, "settings", {});
  const [name, setName] = useKept(unsent, "name", "");
  const [plan, field] = useFields(
    {
      data_type: "MATRIX" as DataType,
      thresholds: "platform" as Thresholds,
      budget: "Evening" as Budget,
      check: true,
      repair: false,
    },
    unsent,
  );
  const budget = on?.choices.budgets.find(({ name }) => name === plan.budget);
  const form: LiveForm | null = on && {
    ...plan,
    dataset: on.dataset,
    cell: on.cell,
    settings,
  };
  const draft = useDraft(form && { new: { live: form } }, unsent);
  const create = useAction(async (form: LiveForm) => {
    const [id, outcome] = await backend.createRun(name, { live: form }, draft.draft);
    unsent.clear();
    navigate({ screen: "run", id, news: draft.check?.total ? added(outcome) : undefined });
  });
  const cancel = () => {
    unsent.clear();
    navigate({ screen: "runs" });
  };
  if (!on || !form) return null;
  return (
    <>
      <Section
        title="Your candidates"
        tools={<Quiet>You can also ask an AI model for ideas later</Quiet>}
      >
        <DraftEditor {...draft} />
      </Section>
      <Section title="Simulation settings">
        <Stack>
          <Fields>
            {on.choices.settings.map(({ key, usual, choices }) => {
              const input = {
                label: LABELS[key] ?? key,
                value: settings[key] ?? usual,
                onChange: (value: string) => setSettings({ ...settings, [key]: value }),
              };
              return choices ? (
                <Select
                  key={key}
                  options={[...new Set([...choices, input.value])].map((choice) => [
                    choice,
                    capitalised(choice.toLowerCase().replaceAll("_", " ")),
                  ])}
                  {...input}
                />
              ) : (
                <Text key={key} inputMode="decimal" {...input} />
              );
            })}
          </Fields>
        </Stack>
      </Section>
      <Section title="Thresholds and limits">
        <Stack>
          <Fields>
            <Select
              label="A strong result needs at least"
              options={on.choices.thresholds.map(({ name, label }) => [name, label])}
              {...field("thresholds")}
            />
            <Select
              label="Limits"
              options={on.choices.budgets.map((one) => [one.name, budgetInWords(one)])}
              {...field("budget")}
            />
          </Fields>
          <Tick label="Have BRAIN check each strong candidate" {...field("check")} />
          {model?.model ? (
            <>
              <Tick
                label="Ask the model to repair weak candidates, and those that fail a check"
                {...field("repair")}
              />
              <Select
                label="Fields to show the model"
                options={DATA_TYPES}
                {...field("data_type")}
              />
            </>
          ) : (
            <Quiet>
              If you set up an AI model under Connections, a run can also ask it to improve weak
              candidates.
            </Quiet>
          )}
          {plan.repair && (
            <Notice
              tone="quiet"
              title={`Each request for a repair goes to ${model?.model} at ${model?.endpoint}`}
              detail="The request holds the candidate’s expression, settings, results and checks, the run’s operators, up to 130 of its fields, and up to five approved method cards. If no card fits, nothing is sent."
            />
          )}
        </Stack>
      </Section>
      <Text label="Name of the run (optional)" maxLength={80} value={name} onChange={setName} />
      {draft.check && budget && (
        <Notice
          tone="accent"
          title={spending(draft.check, budget, plan.repair, draft.draft.reuse)}
        />
      )}
      <CreateRun
        problem={create.problem}
        disabled={!draft.isChecked || create.running}
        note="No quota is spent until you press Start on the next screen."
        onCreate={() => create.run(form)}
        onCancel={cancel}
      />
    </>
  );
}
