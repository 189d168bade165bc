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
import type {
  CandidateState,
  LocalBasis,
  RunCell,
  RunStatus,
  RunSummary,
  SettingPhrases,
} from "../backend";
import type { Look } from "../ui/Mark";
import { FILLS, setName } from "../workbench/words";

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
  RETRYABLE_ERROR: waiting("To try again"),
  COMPLETED: waiting("Simulated"),
  TRIAGED: waiting("Judging"),
  READY_FOR_PLATFORM_CHECK: { word: "Strong locally", tone: "accent", icon: Star },
  READY_FOR_HUMAN_REVIEW: { word: "Checks passed", tone: "good", icon: CircleCheck },
  ARCHIVED: { word: "Archived", tone: "quiet", icon: Archive },
  INVALID: { word: "Invalid", tone: "bad", icon: CircleX },
  TERMINAL_ERROR: { word: "Failed", tone: "warn", icon: TriangleAlert },
  DUPLICATE: { word: "Duplicate", tone: "quiet", icon: Copy },
};

export const phrasesInWords = (settings: SettingPhrases) =>
  settings.map(([, phrase]) => phrase).join(" · ");

/** What a run is called until a person names it. */
export const titleOf = ({ name, dataset, search }: RunSummary) =>
  name ?? (search ? `Search of ${dataset}` : dataset);

export const cellName = ({ region, universe, delay }: RunCell) =>
  `${region} · ${universe} · delay ${delay}`;

export const periodAndFill = ({ from, to, fills }: LocalBasis) =>
  `${from} to ${to} · filled at the ${fills.map((fill) => FILLS[fill].toLowerCase()).join(" or ")}`;

export const basisName = (basis: LocalBasis) =>
  `${setName(basis.prices, basis.synthetic)} · ${periodAndFill(basis)}`;

export function resultsName({ adapter_mode, synthetic, search }: RunSummary): string {
  switch (adapter_mode) {
    case "live":
      return "Live";
    case "local":
      return `${search ? "Search" : "Local"}${synthetic ? ", synthetic" : ""}`;
    case "replay":
      return synthetic ? "Synthetic replay" : "Replay";
  }
}
