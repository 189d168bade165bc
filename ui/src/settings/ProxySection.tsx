import { useQuery } from "@tanstack/react-query";
import { backend, type ProxyForm } from "../backend";
import { type Outcome, useOutcome } from "../delivery/useOutcome";
import { Button } from "../ui/Button";
import { Quiet } from "../ui/Facts";
import { Fields, Form, Row, Text } from "../ui/Form";
import { Loaded, Section } from "../ui/Page";
import { useFields } from "../ui/useFields";

export function ProxySection() {
  const proxy = useQuery({ queryKey: ["proxy"], queryFn: backend.proxy });
  const errand = useOutcome();
  async function save(form: ProxyForm): Promise<Outcome> {
    await backend.setProxy(form);
    await proxy.refetch();
    return { tone: "good", title: "Saved. Your assistants use it too" };
  }
  return (
    <Section
      title="Proxy"
      tools={<Quiet>Used for documents, BRAIN, the AI model and updates</Quiet>}
    >
      <Loaded inline query={proxy} what="the settings">
        {(saved) => (
          // An import can change the saved values, and the fields then start from those.
          <ProxyFields
            key={JSON.stringify(saved)}
            saved={saved}
            errand={errand}
            onSave={(form) => errand.run(() => save(form))}
          />
        )}
      </Loaded>
    </Section>
  );
}

type FieldsProps = {
  saved: ProxyForm;
  errand: ReturnType<typeof useOutcome>;
  onSave: (form: ProxyForm) => void;
};

function ProxyFields({ saved, errand, onSave }: FieldsProps) {
  const [form, field] = useFields(saved);
  return (
    <Form onSubmit={() => onSave(form)}>
      <Fields>
        <Text label="Name and port" placeholder="proxy.example.com:8080" {...field("address")} />
        <Text
          label="Not for these hosts"
          placeholder="Optional, separated by commas"
          disabled={!form.address.trim()}
          {...field("except")}
        />
      </Fields>
      <Row>
        <Button type="submit" disabled={errand.running}>
          Save the proxy
        </Button>
        <Quiet>Leave it empty to use this computer’s proxy, or type “off” to use none.</Quiet>
      </Row>
      {errand.notice}
    </Form>
  );
}
