import { backend, type Format } from "../../backend";
import { type Outcome, useOutcome } from "../../delivery/useOutcome";
import { Button } from "../../ui/Button";
import { count } from "../../ui/format";
import { Offer, Section } from "../../ui/Page";

const FORMATS: Record<Format, string> = { html: "HTML", markdown: "Markdown", csv: "CSV" };

export function Exports({ run }: { run: string }) {
  const errand = useOutcome();
  async function save(format: Format): Promise<Outcome | null> {
    const file = await backend.exportReport(run, format);
    return file ? { tone: "good", title: `Saved ${file}` } : null;
  }
  async function verify(): Promise<Outcome> {
    return {
      tone: "good",
      title: `Its ${count(await backend.verifyRun(run), "event")} give exactly what is shown here`,
    };
  }
  return (
    <Section title="Keep and check">
      <Offer
        title="Export"
        text="The HTML is one file with the charts, for a colleague. The CSV has a row for each candidate."
      >
        {(Object.keys(FORMATS) as Format[]).map((format) => (
          <Button
            key={format}
            disabled={errand.running}
            onPress={() => errand.run(() => save(format))}
          >
            {FORMATS[format]}
          </Button>
        ))}
      </Offer>
      <Offer
        title="Verify"
        text="Work the run out again from its events and its frozen policies, and compare."
      >
        <Button disabled={errand.running} onPress={() => errand.run(verify)}>
          Verify
        </Button>
      </Offer>
      {errand.notice}
    </Section>
  );
}
