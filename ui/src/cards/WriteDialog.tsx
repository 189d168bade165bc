import { backend, type Card, type DataType, type SourceType } from "../backend";
import { useAction } from "../backend/useAction";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Fields, Lines, Select, Text } from "../ui/Form";
import { ProblemNotice } from "../ui/Notice";
import { useFields } from "../ui/useFields";
import { useWhileShown } from "../ui/useWhileShown";
import { EVIDENCE } from "./looks";

const TYPES = [
  ["MATRIX VECTOR", "Both"],
  ["MATRIX", "Matrix"],
  ["VECTOR", "Vector"],
] as const;

const items = (text: string, between: RegExp) =>
  text
    .split(between)
    .map((item) => item.trim())
    .filter(Boolean);

/** The card to start from. Under its own version it is edited, and under another it is copied. */
export type Basis = { card: Card; version: string };

export function WriteDialog({ basis, onDone }: { basis?: Basis; onDone: (card?: Card) => void }) {
  const from = basis?.card;
  const edited = from?.version === basis?.version ? from : undefined;
  const [form, field] = useFields({
    title: from?.title ?? "",
    id: from?.card_id ?? "",
    version: basis?.version ?? "1",
    evidence: from?.evidence_level ?? "unverified",
    types: [...new Set(from?.applicable_data_types)].sort().join(" ") || "MATRIX VECTOR",
    failures: from?.applicable_failure_codes?.join(" ") ?? "",
    needs: from?.prerequisites.join("\n") ?? "",
    signs: from?.diagnostic_signals.join("\n") ?? "",
    allowed: from?.allowed_repair_actions.join("\n") ?? "",
    prohibited: from?.prohibited_actions.join("\n") ?? "",
    stop: from?.stop_condition ?? "",
  });
  const finish = useWhileShown(onDone);
  const save = useAction(async () => {
    const card = await backend.writeCard(
      form.id,
      {
        title: form.title,
        version: form.version.trim(),
        evidence_level: form.evidence,
        applicable_data_types: items(form.types, / /) as DataType[],
        applicable_failure_codes: items(form.failures.toUpperCase(), /[\s,;]/),
        prerequisites: items(form.needs, /\n/),
        diagnostic_signals: items(form.signs, /\n/),
        allowed_repair_actions: items(form.allowed, /\n/),
        prohibited_actions: items(form.prohibited, /\n/),
        stop_condition: form.stop,
      },
      edited?.digest ?? null,
    );
    finish(card);
  });
  return (
    <Dialog
      wide
      title={edited ? "Edit the draft" : from ? "Write a new version" : "Write a card"}
      onSubmit={save.run}
      onClose={() => onDone()}
      buttons={
        <>
          <Button onPress={() => onDone()}>Cancel</Button>
          <Button look="primary" type="submit" disabled={save.running}>
            Save as a draft
          </Button>
        </>
      }
    >
      <Fields>
        <Text required label="Title" {...field("title")} />
        <Text
          label="Failed checks that it is for (optional)"
          placeholder="HIGH_TURNOVER LOW_SHARPE"
          {...field("failures")}
        />
      </Fields>
      <Fields>
        <Text
          required
          readOnly={Boolean(from)}
          label="ID"
          placeholder="MC-TURNOVER"
          {...field("id")}
        />
        <Text required readOnly={Boolean(edited)} label="Version" {...field("version")} />
        <Select
          label="Source"
          options={Object.entries(EVIDENCE) as [SourceType, string][]}
          {...field("evidence")}
        />
        <Select<string> label="Data types" options={TYPES} {...field("types")} />
      </Fields>
      <Fields>
        <Lines required rows={3} label="Use it when (one on each line)" {...field("needs")} />
        <Lines required rows={3} label="Signs to look for (one on each line)" {...field("signs")} />
      </Fields>
      <Fields>
        <Lines required rows={3} label="Do (one on each line)" {...field("allowed")} />
        <Lines required rows={3} label="Do not (one on each line)" {...field("prohibited")} />
      </Fields>
      <Text required label="Stop when" {...field("stop")} />
      {save.problem && <ProblemNotice problem={save.problem} />}
    </Dialog>
  );
}
