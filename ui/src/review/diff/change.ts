// Chooses how to show a change of value.

import type { CellValue, EditView } from "../../backend";
import { jsonLines } from "./json";
import { compareLine, compareLines, type Line, type Span, whole } from "./lines";

/** One value on one line: its text, or words for a value that has none. */
export type Side = { spans: Span[] } | { blank: string };

export type Change =
  { kind: "pair"; before: Side; after: Side } | { kind: "lines"; caption: string; lines: Line[] };

export function changeOf(edit: Pick<EditView, "kind" | "before" | "after">): Change {
  if (edit.kind !== "append") return compare(edit.before, edit.after);
  const kept = linesOf(textOf(edit.before).trimEnd());
  return {
    kind: "lines",
    caption: kept.length
      ? "This is added after the existing text, which stays."
      : "This is added as the first note.",
    lines: [...whole("same", kept), ...whole("added", linesOf(textOf(edit.after)))],
  };
}

export function compare(before: CellValue, after: CellValue): Change {
  const [old, now] = [textOf(before), textOf(after)];
  const [oldJson, nowJson] = [jsonLines(old), jsonLines(now)];
  // Two texts that differ only in spacing would look the same once laid out.
  const json = (oldJson || nowJson) && oldJson?.join("\n") !== nowJson?.join("\n");

  if (json || (old + now).includes("\n")) {
    const from = (json && oldJson) || linesOf(old);
    const to = (json && nowJson) || linesOf(now);
    const notes = [
      old === "" && `Before: ${blankOf(before)}.`,
      now === "" && `${cleared(after)}.`,
      json && "The JSON is indented here to make it easier to read.",
    ];
    const caption = notes.filter(Boolean).join(" ") || "This replaces the text.";
    return { kind: "lines", caption, lines: compareLines(from, to) };
  }
  if (old === "" || now === "") {
    const emptied = old !== "" && now === "";
    const side = emptied ? { blank: cleared(after) } : sideOf(after);
    return { kind: "pair", before: sideOf(before), after: side };
  }
  const [removed, added] = compareLine(old, now);
  return { kind: "pair", before: { spans: removed }, after: { spans: added } };
}

export function sideOf(value: CellValue): Side {
  const text = textOf(value);
  return text === "" ? { blank: blankOf(value) } : { spans: [{ text, marked: false }] };
}

export function textOf(value: CellValue): string {
  if (value === null) return "";
  return typeof value === "object" ? `(binary, as base64) ${value.base64}` : String(value);
}

const blankOf = (value: CellValue) => (value === null ? "No value (NULL)" : "Empty text");
const cleared = (value: CellValue) =>
  `Cleared to ${value === null ? "no value (NULL)" : "empty text"}`;
const linesOf = (text: string) => (text === "" ? [] : text.split("\n"));
