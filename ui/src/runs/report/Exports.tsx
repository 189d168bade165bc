import { backend, type Format, type RunSummary } from "../../backend";
import { type Outcome, useOutcome } from "../../delivery/useOutcome";
import { useNavigate } from "../../shell/routes";
import { Button } from "../../ui/Button";
import { count } from "../../ui/format";
import { Offer, Section } from "../../ui/Page";
import { added } from "../added";

const FORMATS: Record<Format, string> = { html: "HTML", markdown: "Markdown", csv: "CSV" };

export function Exports({
  run: { run_id: run, adapter_mode, status, untried },
}: {
  run: RunSummary;
}) {
  const navigate = useNavigate();
  const errand = useOutcome();
  async function save(format: Format | "fixture"): Promise<Outcome | null> {
    const file = await (format === "fixture"
      ? backend.exportFixture(run)
      : backend.exportReport(run, format));
    return file ? { tone: "good", title: `Saved ${file}` } : null;
  }
  async function copy(): Promise<null> {
    const [id, outcome] = await backend.copyRun(run);
    navigate({ screen: "run", id, news: added(outcome) });
    return null;
  }
  async function verify(): Promise<Outcome> {
    return {
      tone: "good",
      title: `Verified. The run’s ${count(await backend.verifyRun(run), "recorded step")} give exactly what is shown here.`,
    };
  }
  return (
    <Section title="Keep and check">
      <Offer
        title="Export"
        text="The HTML is a single file with the charts, which suits a colleague. The CSV has a row for each candidate."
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
        text={`Work the run out again from its record${adapter_mode === "local" ? ", repeating its backtests," : ""} to check that nothing has been changed.`}
      >
        <Button disabled={errand.running} onPress={() => errand.run(verify)}>
          Verify
        </Button>
      </Offer>
      {adapter_mode !== "replay" && (
        <>
          <Offer
            title="Replay it offline"
            text="A fixture is a file of the run’s candidates and results. It does not name your account."
          >
            <Button disabled={errand.running} onPress={() => errand.run(() => save("fixture"))}>
              Save as a fixture
            </Button>
          </Offer>
          <Offer
            title="Continue in a new run"
            text={`The copy has the same settings, and its limits start afresh.${untried > 0 ? ` It takes over ${count(untried, "untested candidate")}.` : ""}`}
          >
            <Button
              disabled={errand.running || status === "RUNNING"}
              onPress={() => errand.run(copy)}
            >
              Copy the run
            </Button>
          </Offer>
        </>
      )}
      {errand.notice}
    </Section>
  );
}
