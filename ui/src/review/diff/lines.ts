// Works out which lines, and which characters in them, an edit changes.

import { diffArrays, diffWordsWithSpace } from "diff";

export type Span = { text: string; marked: boolean };
export type Line = { kind: "same" | "removed" | "added"; spans: Span[] };
export type Block = Line | { kind: "folded"; lines: Line[] };

/** Past this many differences a text counts as rewritten, which bounds the time spent on it. */
const LIMIT = { maxEditLength: 400 };
const CONTEXT = 2;

/** Marks the characters in which two single lines differ. */
export function compareLine(before: string, after: string): [Span[], Span[]] {
  const [old, now] = [[...before], [...after]];
  if (!/\s/.test(before + after)) {
    // In an identifier or a date each position has a meaning, so one wrong digit marks one digit.
    if (old.length === now.length) {
      const differs = (i: number) => old[i] !== now[i];
      return [mark(old, differs), mark(now, differs)];
    }
    const start = sharedStart(old, now);
    const end = sharedStart(old.slice(start).reverse(), now.slice(start).reverse());
    const middle = (chars: string[]) => mark(chars, (i) => i >= start && i < chars.length - end);
    return [middle(old), middle(now)];
  }
  const words = diffWordsWithSpace(before, after, LIMIT);
  if (!words) return [[{ text: before, marked: true }], [{ text: after, marked: true }]];
  return [
    words.filter((w) => !w.added).map((w) => ({ text: w.value, marked: w.removed })),
    words.filter((w) => !w.removed).map((w) => ({ text: w.value, marked: w.added })),
  ];
}

export function compareLines(before: string[], after: string[]): Line[] {
  const changes = diffArrays(before, after, LIMIT);
  if (!changes) return [...whole("removed", before), ...whole("added", after)];

  return changes.flatMap((change, i) => {
    if (!change.added && !change.removed) return whole("same", change.value);
    const other = changes[change.removed ? i + 1 : i - 1];
    const replaced = other?.added || other?.removed ? other.value : [];
    return change.value.map((text, at): Line => {
      const kind = change.removed ? "removed" : "added";
      const twin = replaced[at];
      if (twin === undefined) return { kind, spans: [{ text, marked: false }] };
      const spans = change.removed ? compareLine(text, twin)[0] : compareLine(twin, text)[1];
      return { kind, spans };
    });
  });
}

export const whole = (kind: Line["kind"], lines: string[]): Line[] =>
  lines.map((text) => ({ kind, spans: [{ text, marked: false }] }));

/** Folds away runs of unchanged lines that are far from any change. */
export function fold(lines: Line[]): Block[] {
  const runs: { near: boolean; lines: Line[] }[] = [];
  lines.forEach((line, i) => {
    const around = lines.slice(Math.max(0, i - CONTEXT), i + CONTEXT + 1);
    const near = around.some(({ kind }) => kind !== "same");
    const run = runs.at(-1);
    if (run?.near === near) run.lines.push(line);
    else runs.push({ near, lines: [line] });
  });
  return runs.flatMap<Block>((run) =>
    run.near || run.lines.length < 3 ? run.lines : { kind: "folded", lines: run.lines },
  );
}

function mark(chars: string[], differs: (index: number) => boolean): Span[] {
  const spans: Span[] = [];
  chars.forEach((char, i) => {
    const last = spans.at(-1);
    if (last?.marked === differs(i)) last.text += char;
    else spans.push({ text: char, marked: differs(i) });
  });
  return spans;
}

function sharedStart(a: string[], b: string[]): number {
  const first = a.findIndex((char, i) => char !== b[i]);
  return first < 0 ? a.length : first;
}
