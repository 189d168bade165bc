import {
  Archive,
  CircleCheck,
  CircleDashed,
  CirclePause,
  CircleX,
  Clock,
  Copy,
  Play,
  Star,
  TriangleAlert,
} from "lucide-react";
import type { CandidateState, LocalBasis, RunCell, RunStatus, RunSummary } from "../backend";
import type { Look } from "../ui/Mark";

const RUNS: Record<RunStatus, Look> = {
  CREATED: { word: "Not started", tone: "quiet", icon: CircleDashed },
  RUNNING: { word: "Running", tone: "accent", icon: Play },
  STOPPED: { word: "Stopped", tone: "warn", icon: CirclePause },
  COMPLETED: { word: "Completed", tone: "good", icon: CircleCheck },
};

export const lookOfRun = (run: RunSummary): Look =>
  run.resumes_itself
    ? { ...RUNS.STOPPED, word: "Paused" }
    : run.interrupted
      ? { ...RUNS.STOPPED, word: "Interrupted" }
      : RUNS[run.status];

export const DATA_TYPES = [
  ["MATRIX", "Matrix"],
  ["VECTOR", "Vector"],
] as const;

const waiting = (word: string): Look => ({ word, tone: "quiet", icon: Clock });

export const CANDIDATES: Record<CandidateState, Look> = {
  PROPOSED: waiting("Proposed"),
  VALIDATING: waiting("Checking"),
  READY: waiting("Ready"),
  QUEUED: waiting("Queued"),
  SIMULATING: waiting("Simulating"),
  RETRYABLE_ERROR: waiting("To retry"),
  COMPLETED: waiting("Simulated"),
  TRIAGED: waiting("Routing"),
  READY_FOR_PLATFORM_CHECK: { word: "Strong locally", tone: "accent", icon: Star },
  READY_FOR_HUMAN_REVIEW: { word: "Checks passed", tone: "good", icon: CircleCheck },
  ARCHIVED: { word: "Archived", tone: "quiet", icon: Archive },
  INVALID: { word: "Invalid", tone: "bad", icon: CircleX },
  TERMINAL_ERROR: { word: "Failed", tone: "warn", icon: TriangleAlert },
  DUPLICATE: { word: "Duplicate", tone: "quiet", icon: Copy },
};

export const settingsInWords = (settings: [string, string][]) =>
  settings.map((pair) => pair.join(" ")).join(" · ") || "None given";

export const cellName = ({ region, universe, delay }: RunCell) =>
  `${region} · ${universe} · delay ${delay}`;

const FILLS = { SAME_CLOSE: "same close", NEXT_OPEN: "next open", NEXT_CLOSE: "next close" };

export const periodAndFill = ({ from, to, fills }: LocalBasis) =>
  `${from} to ${to} · filled at the ${fills.map((fill) => FILLS[fill]).join(" or ")}`;

export const basisName = (basis: LocalBasis) =>
  `${basis.prices}${basis.synthetic ? " (synthetic)" : ""} · ${periodAndFill(basis)}`;

export function resultsName({ adapter_mode, synthetic }: RunSummary): string {
  switch (adapter_mode) {
    case "live":
      return "Live";
    case "local":
      return synthetic ? "Local, synthetic" : "Local";
    case "replay":
      return synthetic ? "Synthetic" : "Replayed";
  }
}

/** A missing metric is not 0. */
export const ratio = (metric: number | null | undefined) =>
  metric?.toFixed(2).replace("-", "−") ?? "–";

export const percent = (metric: number | null | undefined, digits = 0) =>
  metric == null ? "–" : `${(metric * 100).toFixed(digits).replace("-", "−")}%`;
