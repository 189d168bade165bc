import { queryOptions } from "@tanstack/react-query";
import { backend, type Setup, type SetupStep, type Status } from "../backend";

export const setupQuery = queryOptions({ queryKey: ["setup"], queryFn: backend.setup });
export const stepQuery = queryOptions({ queryKey: ["setup-step"], queryFn: backend.setupStep });

/** Settings shows the same steps, with no `next`. */
export type StepProps = { setup: Setup; status: Status; next?: (step?: SetupStep) => void };

export const STEPS = {
  start: "Start",
  database: "Database",
  login: "Login",
  sync: "First sync",
  tables: "Tables",
  assistants: "Assistants",
} as const;

export type Step = keyof typeof STEPS;

export function applies(step: Step, { origin, needs_tables }: Setup): boolean {
  if (step === "login") return origin?.kind === "host";
  if (step === "tables") return needs_tables;
  return step !== "sync" || origin !== null;
}

/** The nearest step that applies, in that direction. */
export function beside(step: Step, direction: 1 | -1, setup: Setup): SetupStep {
  const all = Object.keys(STEPS) as Step[];
  const ordered = direction === 1 ? all : all.reverse();
  return ordered.slice(ordered.indexOf(step) + 1).find((one) => applies(one, setup)) ?? "done";
}

/** A home that has been synced without the wizard, as a sample is, needs none. */
export const stepOf = (saved: SetupStep | null, { replica }: Status): SetupStep =>
  saved ?? (replica.origin === null ? "start" : "done");
