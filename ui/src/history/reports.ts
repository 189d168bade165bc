// How a batch went, in a person's words.

import type { BatchOutcome, RefusedCell, Reverted } from "../backend";
import type { Outcome } from "../delivery/useOutcome";
import { columnLabel } from "../ui/columns";
import { count, number } from "../ui/format";

const LISTED = 8;
const NEXT = "Nothing changes until you approve them under Review.";

export function refusalLines(refused: RefusedCell[]): string[] {
  const lines = refused
    .slice(0, LISTED)
    .map(({ label, column, fault }) => `${columnLabel(column)} of ${label}: ${fault}`);
  const more = refused.length - lines.length;
  return more > 0 ? [...lines, `There are ${number(more)} more.`] : lines;
}

export function proposedReport({ proposed, unchanged, refused }: BatchOutcome): Outcome {
  const done = proposed > 0 ? `Proposed ${count(proposed, "change")}` : "Nothing was proposed";
  const lines = [
    proposed > 0 && NEXT,
    unchanged > 0 && `${count(unchanged, "cell")} had that value already.`,
    ...refusalLines(refused),
  ];
  return {
    tone: refused.length > 0 ? "warn" : proposed > 0 ? "good" : "quiet",
    title: refused.length > 0 ? `${done}, and ${count(refused.length, "value")} left out` : done,
    detail: lines.filter(Boolean).join("\n"),
  };
}

export function revertedReport({ proposed, rejected, left }: Reverted): Outcome {
  const lines = [
    proposed > 0 && NEXT,
    proposed > 0 && rejected > 0 && `Rejected ${count(rejected, "edit")} not yet published.`,
    left.length > 0 && `${count(left.length, "value")} cannot be put back:`,
    ...refusalLines(left),
  ];
  const otherwise =
    rejected > 0
      ? `Rejected ${count(rejected, "edit")}. Nothing had been published yet`
      : "There was nothing to put back";
  return {
    tone: left.length > 0 ? "warn" : proposed + rejected > 0 ? "good" : "quiet",
    title: proposed > 0 ? `Proposed putting ${count(proposed, "value")} back` : otherwise,
    detail: lines.filter(Boolean).join("\n"),
  };
}
