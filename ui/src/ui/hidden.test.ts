import { expect, test } from "vitest";
import { reveal } from "./hidden";

test.each([
  ["IE00\u202eBK5", "IE00[U+202E]BK5"],
  ["a\u200bb\u2066", "a[U+200B]b[U+2066]"],
  ["tag\u{e0041}", "tag[U+E0041]"],
  ["over\rwrite", "over[U+000D]write"],
  ["one\r\ntwo\tthree", "one\r\ntwo\tthree"],
  ["👩\u200d💻 Société שלום", "👩\u200d💻 Société שלום"],
])("%j is shown as %j", (text, expected) => {
  const shown = reveal(text).map((piece) => (piece.hidden ? `[${piece.text}]` : piece.text));
  expect(shown.join("")).toBe(expected);
});
