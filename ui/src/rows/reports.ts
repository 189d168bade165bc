// What came of adding documents, and of filling from them, in plain words.

import type { AddedFile, Filled } from "../backend";
import type { Outcome } from "../delivery/useOutcome";
import { count, number } from "../ui/format";

const MOST_LINES = 10;

export function addedReport(files: AddedFile[]): Outcome {
  if (files.length === 0) return { tone: "warn", title: "There were no files in that folder" };
  const kinds = files.map(({ outcome }) => outcome.kind);
  const added = kinds.filter((kind) => kind === "stored" || kind === "renamed").length;
  // What failed comes first, so that it is never among the lines that are cut.
  const failed = files.filter(({ outcome }) => outcome.kind === "refused");
  const remarks = [...new Set([...failed, ...files])].flatMap((file) => remarkOn(file) ?? []);
  const more = remarks.length - MOST_LINES;
  return {
    tone: failed.length > 0 ? "warn" : added > 0 ? "good" : "quiet",
    title: added > 0 ? `Added ${count(added, "document")}` : "Nothing was added",
    detail: [
      ...remarks.slice(0, MOST_LINES),
      ...(more > 0 ? [`And ${number(more)} more.`] : []),
    ].join("\n"),
  };
}

function remarkOn({ file, outcome }: AddedFile): string | null {
  switch (outcome.kind) {
    case "stored":
      return null;
    case "renamed":
      return `${file} is stored as ${outcome.to}, because another document has its name.`;
    case "already_stored":
      return `${file} is here already${file.endsWith(outcome.under) ? "" : `, as ${outcome.under}`}.`;
    case "refused":
      return `${file} was not added. ${outcome.reason}.`;
  }
}

export function filledReport(
  { edits, rows, without_documents, unreadable }: Filled,
  noun: string,
): Outcome {
  const lines = [
    edits > 0
      ? "Nothing changes until you approve them under Review."
      : `Alpha Desk fills a cell only if it is empty, and the ${noun}’s own documents give exactly one clearly labelled value for it.`,
    without_documents > 0 &&
      `${count(without_documents, noun)} ${without_documents === 1 ? "has" : "have"} no documents.`,
    unreadable > 0 && `${count(unreadable, "document")} could not be read in full.`,
  ];
  return {
    tone: edits > 0 ? "good" : "quiet",
    title:
      edits > 0
        ? `Proposed ${count(edits, "value")}${rows > 1 ? ` for ${count(rows, noun)}` : ""}`
        : "Found nothing to fill",
    detail: lines.filter(Boolean).join("\n"),
  };
}
