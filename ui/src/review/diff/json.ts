// Lays out a JSON cell for reading. It moves whitespace only: parsing and printing the value again
// would round long numbers, reorder numeric keys and drop repeated ones.

const TOKEN = /"(?:[^"\\]|\\.)*"|\{\s*\}|\[\s*\]|[{}[\],:]|[^\s"{}[\],:]+/g;

/** The indented lines of a JSON object or array, or nothing for any other text. */
export function jsonLines(text: string): string[] | undefined {
  if (!/^\s*[{[]/.test(text)) return undefined;
  try {
    JSON.parse(text);
  } catch {
    return undefined;
  }
  let depth = 0;
  const newLine = () => `\n${"  ".repeat(Math.min(depth, 20))}`;
  const laidOut = (text.match(TOKEN) ?? []).map((token) => {
    if (token === "{" || token === "[") {
      depth += 1;
      return token + newLine();
    }
    if (token === "}" || token === "]") {
      depth -= 1;
      return newLine() + token;
    }
    if (token === ",") return token + newLine();
    return token === ":" ? ": " : token;
  });
  return laidOut.join("").split("\n");
}
