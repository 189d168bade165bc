import { expect, test } from "vitest";
import type { CellValue } from "../../backend";
import { type Change, changeOf, compare, type Side } from "./change";
import { jsonLines } from "./json";
import { fold } from "./lines";

const SIGNS = { same: " ", removed: "-", added: "+" };

const drawSide = (side: Side) =>
  "blank" in side
    ? `<${side.blank}>`
    : side.spans.map((span) => (span.marked ? `«${span.text}»` : span.text)).join("");

function draw(change: Change): string[] {
  if (change.kind === "pair") return [drawSide(change.before), drawSide(change.after)];
  return fold(change.lines).map((block) =>
    block.kind === "folded" ? `(${block.lines.length})` : SIGNS[block.kind] + drawSide(block),
  );
}

test.each<[CellValue, CellValue, string[]]>([
  ["IE00BK5BQT80", "IE00BK5BQV03", ["IE00BK5BQ«T80»", "IE00BK5BQ«V03»"]],
  ["2019.07.23", "2018.07.25", ["201«9».07.2«3»", "201«8».07.2«5»"]],
  ["http://a.test/x", "https://a.test/x", ["http://a.test/x", "http«s»://a.test/x"]],
  ["aa", "aaa", ["aa", "aa«a»"]],
  ["😀a", "😁a", ["«😀»a", "«😁»a"]],
  ["Core Bond ETF", "Core Gold ETF", ["Core «Bond» ETF", "Core «Gold» ETF"]],
  [0, 1, ["«0»", "«1»"]],
  [null, "XNAS", ["<No value (NULL)>", "XNAS"]],
  ["", "XNAS", ["<Empty text>", "XNAS"]],
  ["NULL", null, ["NULL", "<Cleared to no value (NULL)>"]],
  ["XNAS", "", ["XNAS", "<Cleared to empty text>"]],
  ["a\nb one", "a\nb two\nc", [" a", "-b «one»", "+b «two»", "+c"]],
  ['{"a": 1}', '{"a": 2}', [" {", '-  "a": «1»', '+  "a": «2»', " }"]],
  ['{"a":1}', '{"a": 1}', ['{"a":1}', '{"a":« »1}']],
])("%j to %j", (before, after, expected) => {
  expect(draw(compare(before, after))).toEqual(expected);
});

test("an append removes nothing and folds old notes away", () => {
  const change = changeOf({ kind: "append", before: "1\n2\n3\n4\n5\n6\n", after: "new" });
  expect(draw(change)).toEqual(["(4)", " 5", " 6", "+new"]);
});

test("a rewritten text of 5,000 lines is shown whole", () => {
  const text = (word: string) => Array.from({ length: 5000 }, (_, i) => word + i).join("\n");
  expect(draw(compare(text("old"), text("new")))).toHaveLength(10_000);
});

test("laying out JSON keeps every token as written", () => {
  expect(jsonLines('{"2": 12345678901234567890, "1": [], "1": "a, \\"{b}\\""}')).toEqual([
    "{",
    '  "2": 12345678901234567890,',
    '  "1": [],',
    '  "1": "a, \\"{b}\\""',
    "}",
  ]);
  expect(jsonLines("{not json}")).toBeUndefined();
});
