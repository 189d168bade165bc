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

/** A value as it is written, or nothing where the object lacks that key. */
export type KeyChange = { name: string; before?: string; after?: string };

/** Two JSON objects side by side; `before` may also be blank. Nothing if that would hide a part. */
export function compareKeys(before: string, after: string): KeyChange[] | undefined {
  const [old, now] = [
    before === "" ? new Map<string, string>() : membersOf(before),
    membersOf(after),
  ];
  if (!old || !now) return undefined;
  const names = [...new Set([...now.keys(), ...old.keys()])];
  const keys = names.map((name) => ({ name, before: old.get(name), after: now.get(name) }));
  return keys.some((key) => key.before !== key.after) ? keys : undefined;
}

function membersOf(text: string): Map<string, string> | undefined {
  const lines = text.trimStart().startsWith("{") ? jsonLines(text) : undefined;
  if (!lines) return undefined;
  const members = lines
    .slice(1, -1)
    .join("\n")
    .split(/,\n(?= {2}")/)
    .filter(Boolean);
  const entries = members.map((member): [string, string] => {
    const [name = '""'] = member.match(TOKEN) ?? [];
    const value = member
      .slice(name.length + "  : ".length)
      .replace(/(,)?\n */g, (_, comma) => (comma ? ", " : ""));
    return [JSON.parse(name), value];
  });
  const byName = new Map(entries);
  return byName.size === entries.length ? byName : undefined;
}
