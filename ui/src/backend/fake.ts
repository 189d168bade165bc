// Stands in for Rust in the tests of components. Everything above the bindings is the real thing.

import { emit } from "@tauri-apps/api/event";
import { mockConvertFileSrc, mockIPC } from "@tauri-apps/api/mocks";
import { type Mock, vi } from "vitest";
import { commands, type HomeChange } from "../bindings";

type Commands = typeof commands;
type Name = keyof Commands;
type Result<N extends Name> = Awaited<ReturnType<Commands[N]>>;

/** What Rust would answer. To fail as Rust does, a function throws a `Problem`. */
export type Answers = {
  [N in Name]?: (...input: Parameters<Commands[N]>) => Result<N> | Promise<Result<N>>;
};

let answers: Answers = {};
let unanswered: Name[] = [];

/** Each command, with the calls that it has had in this test. */
export const called = {} as { [N in Name]: Mock<Commands[N]> };

mockIPC(() => {}, { shouldMockEvents: true });
mockConvertFileSrc("linux");
for (const name of Object.keys(commands) as Name[]) {
  const command = vi.fn(async (...input: unknown[]) => {
    const respond = answers[name] as ((...input: unknown[]) => unknown) | undefined;
    if (!respond) unanswered.push(name);
    if (!respond) throw new Error(`The test gave no answer for ${name}`);
    // A copy, as over the wire, so that a test may go on changing its own data.
    return structuredClone(await respond(...input));
  });
  for (const table of [commands, called]) Object.assign(table, { [name]: command });
}

/** Adds to the answers that the test has given, or replaces some. */
export function answer(more: Answers) {
  answers = { ...answers, ...more };
}

/** Tells the page that another process has changed the home. */
export const announceChange = (...changes: HomeChange[]) => emit("changed", changes);

/** Ends a test. The page shows a failed command and goes on, so this is what fails the test. */
export function resetBackend() {
  const missing = [...new Set(unanswered)];
  [answers, unanswered] = [{}, []];
  for (const command of Object.values(called)) command.mockClear();
  if (missing.length > 0) throw new Error(`The test gave no answer for ${missing.join(", ")}`);
}
