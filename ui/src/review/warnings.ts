import type { EditView } from "../backend";
import { hasDirectionMark, hasHidden } from "../ui/hidden";
import { textOf } from "./diff/change";

/** What to weigh before deciding: why the edit came back, what the rules found, what cannot be seen. */
export function warningsOf(edit: EditView): string[] {
  const after = textOf(edit.after);
  const hidden = hasDirectionMark(after)
    ? "The new value holds hidden characters that change the direction of text, so elsewhere it may read differently. They are shown here by their codes."
    : "The new value holds characters that cannot be seen. They are shown here by their codes.";
  return [
    edit.attention?.message,
    ...edit.findings.map((finding) => finding.message),
    edit.kind === "replace_notes" && "This replaces the notes instead of adding to them.",
    hasHidden(after) && hidden,
  ].filter((warning) => typeof warning === "string");
}
