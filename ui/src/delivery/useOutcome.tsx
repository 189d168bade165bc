import type { Exported, Imported } from "../backend";
import { useAction } from "../backend/useAction";
import { bringIntoView } from "../ui/bringIntoView";
import { count } from "../ui/format";
import { Notice, ProblemNotice, type Tone } from "../ui/Notice";

export type Outcome = { tone: Tone; title: string; detail?: string };

export type Errand = ReturnType<typeof useOutcome>;

/** Runs one errand at a time and shows how the last one went. One that was called off gives null. */
export function useOutcome() {
  const { run, running, result, problem, dismiss } = useAction(
    (errand: () => Promise<Outcome | null>) => errand(),
  );
  const notice = problem ? (
    <div ref={bringIntoView}>
      <ProblemNotice problem={problem} onDismiss={dismiss} />
    </div>
  ) : (
    result && (
      <div role="status">
        <Notice {...result} onDismiss={dismiss} />
      </div>
    )
  );
  return { run, running, notice, problem };
}

export const saved = (file: Exported | null, noun: string, detail?: string): Outcome | null =>
  file && warned(`Exported ${count(file.count, noun)} to ${file.file}`, file.warnings, detail);

/** Something that worked, with any warnings that it gave. */
export const warned = (title: string, warnings: string[], detail?: string | false): Outcome => ({
  tone: warnings.length > 0 ? "warn" : "good",
  title,
  detail: [detail, ...new Set(warnings)].filter(Boolean).join("\n"),
});

export function imported(report: Imported): Outcome {
  const { imported, documents, unchanged, refused, clashes, original } = report;
  const lines = [
    documents > 0 && `${count(documents, "document")} came with the edits.`,
    unchanged > 0 && `${count(unchanged, "value")} matched the database already.`,
    ...refused.slice(0, 10).map((why) => `Left out ${why}`),
    refused.length > 10 && `${refused.length - 10} more were left out.`,
    ...clashes.slice(0, 10).map((clash) => `Look at ${clash}`),
    clashes.length > 10 && `${clashes.length - 10} more need a look.`,
    original && `The original is kept as ${original}`,
  ];
  const detail = lines.filter(Boolean).join("\n");
  return {
    tone: refused.length + clashes.length > 0 ? "warn" : "good",
    title: `Imported ${count(imported, "edit")} for review`,
    detail,
  };
}
