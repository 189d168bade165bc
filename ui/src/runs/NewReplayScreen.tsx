import { useState } from "react";
import { backend, type PickedFile } from "../backend";
import { useAction } from "../backend/useAction";
import { useNavigate } from "../shell/routes";
import { Button } from "../ui/Button";
import { Quiet } from "../ui/Facts";
import { Fields, Stack, Text } from "../ui/Form";
import { count } from "../ui/format";
import { ProblemNotice } from "../ui/Notice";
import { Lead, Offer, Page, Section } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { Screen } from "../ui/Screen";
import { useFields } from "../ui/useFields";
import { useWhileShown } from "../ui/useWhileShown";
import { added } from "./added";
import { CreateRun } from "./CreateRun";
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
    <Screen title="New replay" about="A run whose results come from a file">
      <Page>
        <Lead
          title="Replay recorded results"
          text="A replay shows how a run works without testing anything anew. It needs no account and no prices."
        />
        <Section title="Recorded results">
          <Offer
            title={fixture ? <Plain text={fixture.name} /> : "Choose a fixture"}
            text={
              fixture
                ? `It holds ${count(fixture.candidates, "candidate")} of its own.`
                : "A fixture is a file of recorded or invented results."
            }
          >
            <Button onPress={() => pick.run(true)}>Use the synthetic sample</Button>
            <Button disabled={pick.running} onPress={() => pick.run(false)}>
              Choose a file…
            </Button>
          </Offer>
          {pick.problem && <ProblemNotice problem={pick.problem} />}
        </Section>
        <Section title="Market and limit">
          <Stack>
            <Fields>
              <Text label="Region" {...field("region")} />
              <Text label="Universe" {...field("universe")} />
              <Text label="Delay, in days" inputMode="numeric" {...field("delay")} />
              <Text label="Limit on candidates" inputMode="numeric" {...field("most")} />
            </Fields>
            {!isWhole && (
              <Quiet>
                The delay must be a whole number, and the limit a whole number from 1 to 999,999.
              </Quiet>
            )}
          </Stack>
        </Section>
        <Section title="Your own candidates (optional)">
          <DraftEditor {...draft} />
        </Section>
        <Text label="Name of the run (optional)" maxLength={80} {...field("name")} />
        <CreateRun
          problem={create.problem}
          disabled={!fixture || !isWhole || !draft.isChecked || create.running}
          note="A replay has results only for the expressions in its fixture."
          onCreate={create.run}
          onCancel={() => navigate({ screen: "runs" })}
        />
      </Page>
    </Screen>
  );
}
