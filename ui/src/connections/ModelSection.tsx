import { queryOptions, useQuery } from "@tanstack/react-query";
import { backend, type ModelSetup } from "../backend";
import { oncePerVisit } from "../backend/queries";
import { type Outcome, useOutcome } from "../delivery/useOutcome";
import { Button } from "../ui/Button";
import { Quiet } from "../ui/Facts";
import { Fields, Form, Row, Stack, Text } from "../ui/Form";
import { Loaded, Section } from "../ui/Page";
import { useFields } from "../ui/useFields";

export const modelQuery = queryOptions({
  queryKey: ["model"],
  queryFn: backend.modelSetup,
  ...oncePerVisit,
});

export function ModelSection() {
  const setup = useQuery(modelQuery);
  return (
    <Section
      title="AI model"
      tools={<Quiet>It suggests ideas, and improves weak candidates</Quiet>}
    >
      <Stack>
        <Loaded inline query={setup} what="the settings">
          {(saved) => <ModelForm saved={saved} onSaved={setup.refetch} />}
        </Loaded>
      </Stack>
    </Section>
  );
}

function ModelForm({ saved, onSaved }: { saved: ModelSetup; onSaved: () => void }) {
  const [form, field] = useFields({ endpoint: saved.endpoint, model: saved.model ?? "", key: "" });
  const errand = useOutcome();
  async function save(key: string | null = form.key || null): Promise<Outcome> {
    await backend.setUpModel(form.endpoint, form.model, key);
    field("key").onChange("");
    onSaved();
    return {
      tone: "good",
      title: form.model.trim() ? "Saved" : "Saved. No model is named, so none will be used.",
    };
  }
  async function test(): Promise<Outcome> {
    await save();
    return { tone: "good", title: await backend.testModel() };
  }
  const key = saved.key_in_settings
    ? "Set in the settings file"
    : saved.key_in_keychain
      ? "Kept in the keychain"
      : "A local server may need none";
  return (
    <Form onSubmit={() => errand.run(() => save())}>
      <Text label="Address of an OpenAI-compatible server" {...field("endpoint")} />
      <Fields>
        <Text label="Model" placeholder="As the server names it" {...field("model")} />
        <Text
          label="API key"
          type="password"
          autoComplete="off"
          placeholder={key}
          disabled={saved.key_in_settings}
          {...field("key")}
        />
      </Fields>
      <Row>
        <Button type="submit" disabled={errand.running}>
          Save
        </Button>
        <Button disabled={errand.running || !form.model.trim()} onPress={() => errand.run(test)}>
          Test the model
        </Button>
        {saved.key_in_keychain && (
          <Button look="quiet" disabled={errand.running} onPress={() => errand.run(() => save(""))}>
            Forget the key
          </Button>
        )}
        <Quiet>The test sends one short sentence, and none of your data.</Quiet>
      </Row>
      {errand.notice}
    </Form>
  );
}
