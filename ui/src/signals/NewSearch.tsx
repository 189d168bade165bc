import { Telescope } from "lucide-react";
import { useEffect } from "react";
import { type BacktestSet, backend } from "../backend";
import { useAction } from "../backend/useAction";
import { useNavigate } from "../shell/routes";
import { Button } from "../ui/Button";
import { Quiet } from "../ui/Facts";
import { Fields, Form, Lines, Row, Select, Stack, Text, Tick } from "../ui/Form";
import { count } from "../ui/format";
import { ProblemNotice } from "../ui/Notice";
import { Lead } from "../ui/Page";
import { useFields } from "../ui/useFields";
import type { Kept } from "../ui/useKept";
import { useWhileShown } from "../ui/useWhileShown";
import { SettingsFields } from "../workbench/SettingsFields";
import { setOptions, USUAL_SETTINGS, unusualSettings } from "../workbench/words";
import styles from "./Signals.module.css";
import { wholeNumber } from "./words";

const MOST_TRIALS = 1_000_000;
const MOST_SEED = 2 ** 32 - 1;

/** The next search is often a variation of the last, so the form keeps what it held. */
const kept: Kept = new Map();

export function NewSearch({ sets, first }: { sets: BacktestSet[]; first: BacktestSet }) {
  const navigate = useWhileShown(useNavigate());
  const [form, field] = useFields(
    {
      prices: first.name,
      trials: "2,000",
      seed: "1",
      leftOut: [] as string[],
      starts: "",
      asksModel: false,
      settings: USUAL_SETTINGS,
      name: "",
    },
    kept,
  );
  const set = sets.find(({ name }) => name === form.prices) ?? first;
  const names = [...set.fields, ...set.groups.filter((group) => group !== "market")];
  const fields = names.filter((name) => !form.leftOut.includes(name));
  const [trials, seed] = [wholeNumber(form.trials), wholeNumber(form.seed)];
  const fault =
    trials === null || trials < 1 || trials > MOST_TRIALS
      ? "The number of trials must be a whole number from 1 to 1,000,000."
      : seed === null || seed > MOST_SEED
        ? "The seed must be a whole number from 0 to 4,294,967,295."
        : set.fields.every((name) => form.leftOut.includes(name)) && "Choose at least one field.";
  const create = useAction(async () => {
    if (fault || trials === null || seed === null) return;
    const { starts, settings, name, asksModel } = form;
    const search = { prices: set.name, trials, seed, fields, starts, settings, name };
    const id = await backend.createSearch(search);
    navigate({ screen: "run", id, first: asksModel ? "ideas" : "start", under: "find-signals" });
  });
  // A refusal is about what was sent, so it goes once that is changed.
  useEffect(() => void (form && create.dismiss()), [form, create.dismiss]);
  const leaveOut = field("leftOut").onChange;

  return (
    <Form onSubmit={create.run}>
      <Lead
        title="Let the computer try thousands of expressions"
        text="The best of many tries always looks good. So the search keeps a quarter of the days back, counts every trial, and says whether what it found is more than luck."
      />
      <Fields>
        <Select
          label="Price set"
          value={set.name}
          onChange={field("prices").onChange}
          options={setOptions(sets)}
        />
        <Text label="Trials" inputMode="numeric" {...field("trials")} />
        <Text label="Seed" inputMode="numeric" {...field("seed")} />
      </Fields>
      <Quiet>
        This set has {count(set.symbols, "stock")} from {set.first_day} to {set.last_day}, with{" "}
        {count(set.trials, "trial")} so far. Each trial tests one expression, and the more there
        have been, the better a result must be to pass. The seed decides the search’s random
        choices.
      </Quiet>
      <fieldset className={styles.names}>
        <legend>Fields to build from</legend>
        {names.map((name) => (
          <Tick
            key={name}
            label={name}
            value={fields.includes(name)}
            onChange={(isChosen) =>
              leaveOut(
                isChosen ? form.leftOut.filter((one) => one !== name) : [...form.leftOut, name],
              )
            }
          />
        ))}
        <Button small look="quiet" onPress={() => leaveOut(fields.length > 0 ? names : [])}>
          {fields.length > 0 ? "Choose none" : "Choose all"}
        </Button>
      </fieldset>
      <Lines
        label="Expressions to start from, one on each line (optional)"
        placeholder="rank(-ts_delta(close, 5))"
        rows={2}
        {...field("starts")}
      />
      <Tick label="Ask an AI model for ideas to start from" {...field("asksModel")} />
      <details className={styles.more}>
        <summary>
          Settings and name <Quiet>{unusualSettings(form.settings).join(" · ")}</Quiet>
        </summary>
        <Stack>
          <SettingsFields
            set={set}
            settings={form.settings}
            onChange={field("settings").onChange}
          />
          <Text label="Name of the search (optional)" maxLength={80} {...field("name")} />
        </Stack>
      </details>
      {create.problem && <ProblemNotice problem={create.problem} />}
      <Row>
        <Button
          look="primary"
          type="submit"
          icon={Telescope}
          disabled={Boolean(fault) || create.running}
        >
          {form.asksModel ? "Continue" : "Start the search"}
        </Button>
        <Quiet>{fault || "It runs on this computer. You can stop it, and resume it later."}</Quiet>
      </Row>
    </Form>
  );
}
