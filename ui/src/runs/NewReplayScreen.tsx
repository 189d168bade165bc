import { useState } from "react";
import { backend, type PickedFile } from "../backend";
import { useAction } from "../backend/useAction";
import { useNavigate } from "../shell/routes";
import { Button } from "../ui/Button";
import { Quiet } from "../ui/Facts";
import { Fields, Row, Stack, Text } from "../ui/Form";
import { count } from "../ui/format";
import { ProblemNotice } from "../ui/Notice";
import { Lead, Offer, Page, Section } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { Screen } from "../ui/Screen";
import { useFields } from "../ui/useFields";
import { useWhileShown } from "../ui/useWhileShown";
import { added } from "./added";
import { DraftEditor } from "./DraftEditor";
import { useDraft } from "./useDraft";

export function NewReplayScreen() {
  const navigate = useWhileShown(useNavigate());
  const [fixture, setFixture] = useState<PickedFile | null>(null);
  const [form, field] = useFields({
    name: "",
    region: "USA",
    universe: "TOP3000",
    delay: "1",
    most: "500",
  });
  const isWhole = /^\d{1,3}$/.test(form.delay) && /^[1-9]\d{0,5}$/.test(form.most);
  const cell = {
    region: form.region,
    universe: form.universe,
    delay: isWhole ? Number(form.delay) : 1,
  };
  const replay = { cell, most: isWhole ? Number(form.most) : 500 };
  const draft = useDraft(fixture && { new: { replay } });
  const pick = useAction(async (sample: boolean) => {
    const picked = await backend.pickFixture(sample, cell);
    if (!picked) return;
    const [file, own] = picked;
    setFixture(file);
    field("region").onChange(own.region);
    field("universe").onChange(own.universe);
    field("delay").onChange(String(own.delay));
  });
  const create = useAction(async () => {
    const [id, outcome] = await backend.createRun(form.name, { replay }, draft.draft);
    navigate({ screen: "run", id, news: draft.check?.total ? added(outcome) : undefined });
  });
  return (
    <Screen title="New replay" about="An offline run, on results that were recorded before">
      <Page>
        <Lead title="Replay recorded results" text="It needs no account, and spends no quota." />
        <Section title="Recorded results">
          <Offer
            title={fixture ? <Plain text={fixture.name} /> : "Choose a fixture"}
            text={
              fixture
                ? `It brings ${count(fixture.candidates, "candidate")} of its own.`
                : "It holds the fields, operators and results to replay."
            }
          >
            <Button onPress={() => pick.run(true)}>Use the synthetic sample</Button>
            <Button disabled={pick.running} onPress={() => pick.run(false)}>
              Choose a file…
            </Button>
          </Offer>
          {pick.problem && <ProblemNotice problem={pick.problem} />}
        </Section>
        <Section title="Cell and limit">
          <Stack>
            <Fields>
              <Text label="Region" {...field("region")} />
              <Text label="Universe" {...field("universe")} />
              <Text label="Delay, in days" inputMode="numeric" {...field("delay")} />
              <Text label="Most candidates" inputMode="numeric" {...field("most")} />
            </Fields>
            {!isWhole && (
              <Quiet>
                The delay is a whole number from 0, and the limit one from 1 to 999,999.
              </Quiet>
            )}
          </Stack>
        </Section>
        <Section title="Your own candidates (optional)">
          <DraftEditor {...draft} />
        </Section>
        <Text label="Name of the run (optional)" maxLength={80} {...field("name")} />
        {create.problem && <ProblemNotice problem={create.problem} />}
        <Row>
          <Button
            look="primary"
            disabled={!fixture || !isWhole || !draft.isChecked || create.running}
            onPress={create.run}
          >
            Create run
          </Button>
          <Button onPress={() => navigate({ screen: "runs" })}>Cancel</Button>
          <Quiet>
            A candidate that the fixture has no result for is checked, and not simulated.
          </Quiet>
        </Row>
      </Page>
    </Screen>
  );
}
