// What the text around the cursor is, for help while typing. Whether it is valid is Rust's to say.

import type { ExpressionFinding, OperatorHelp } from "../../backend";

/** Comments, strings, names with any bracket that follows, and the signs that shape a call. */
const TOKENS =
  /#.*|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"[^"]*"?|'[^']*'?|\w*\s*\(|\w+\s*=(?!=)|\w+|[),;]/g;

/** An open call, and the argument being written: its place from 0, and its name if it has one. */
export type Call = { operator: string; place: number; name?: string };

/** The innermost call that is still open at the end of `before`. */
export function openCall(before: string): Call | undefined {
  let open: Call[] = [];
  for (const [token] of before.matchAll(TOKENS)) {
    if (/^[#/"']/.test(token)) continue;
    const [call, word] = [open.at(-1), token.slice(0, -1).trim().toLowerCase()];
    if (token.endsWith("(")) open.push({ operator: word, place: 0 });
    else if (token === ")") open.pop();
    else if (token === ";") open = [];
    else if (call && token === ",") Object.assign(call, { place: call.place + 1, name: undefined });
    else if (call && token.endsWith("=")) call.name = word;
  }
  return open.findLast(({ operator }) => operator !== "");
}

/** Which of the operator's parameters the call has reached, or -1. */
export function reachedParameter({ parameters }: OperatorHelp, { place, name }: Call): number {
  if (name) return parameters.findIndex((one) => one.toLowerCase().split("=")[0] === name);
  const more = parameters.indexOf("...");
  if (more >= 0) return Math.min(place, more);
  return place < parameters.length ? place : -1;
}

export const variables = (text: string) =>
  [...text.matchAll(/(?:^|;)\s*([a-z_]\w*)\s*=(?!=)/gi)].map(([, name = ""]) => name);

/** A finding counts lines and characters from 1; the editor counts UTF-16 units from 0. */
export function rangeOf(text: string, { line, column, length }: ExpressionFinding) {
  const lines = text.split("\n");
  const rest = [...lines.slice(line - 1).join("\n")];
  const start = text.length - rest.join("").length;
  const offset = (chars: number) => start + rest.slice(0, chars).join("").length;
  return { from: offset(column - 1), to: offset(column - 1 + length) };
}
