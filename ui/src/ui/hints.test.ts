import { expect, test } from "vitest";
import type { ProblemCode } from "../backend";
import { hintOf, isForOthers } from "./hints";

const sources = import.meta.glob<string>(
  ["../../../src-tauri/*/src/**/*.rs", "!**/{cli,xtask,fuzz}/**"],
  {
    query: "?raw",
    import: "default",
    eager: true,
  },
);

const DIAGNOSTIC = /code\((\w+)\),\s*(?:severity\(\w+\),\s*)?help\(\s*"((?:[^"\\]|\\.)*)"/gs;

const problems = Object.values(sources)
  .flatMap((text) => [...text.matchAll(DIAGNOSTIC)])
  .map(([, code = "", hint = ""]) => ({
    // A test in Rust holds the union to these same attributes.
    code: code as ProblemCode,
    hint: hint.replace(/\\\n\s*/g, "").replaceAll("{login}", "ssh db-host"),
  }));

test("no error code sends a person at the window to a terminal, a variable or a tool", () => {
  expect(problems.length).toBeGreaterThan(100);
  expect(problems.filter((problem) => isForOthers(hintOf(problem)))).toEqual([]);
});

test.each<[ProblemCode | null, string, string]>([
  [
    "bad_fields",
    "Correct them, and send the whole call again",
    "Correct the value, then try again",
  ],
  [null, "Press Sync now, or run `alpha-mcp sync`", "Press Sync now"],
  ["key_unusable", "Choose an OpenSSH key", "Choose an OpenSSH key"],
])("%s: %s", (code, hint, shown) => expect(hintOf({ code, hint })).toBe(shown));
