import {
  CircleCheck,
  CircleDashed,
  CircleHelp,
  CircleX,
  Clock,
  Info,
  RefreshCw,
  Send,
  Star,
  TriangleAlert,
} from "lucide-react";
import type { CheckStatus, ShortList } from "../backend";
import type { Look } from "../ui/Mark";

export const LISTS: Record<ShortList, Look & { meaning: string }> = {
  passed: {
    word: "Passed",
    tone: "good",
    icon: CircleCheck,
    meaning: "It passed every platform check of the alpha.",
  },
  warnings: {
    word: "Warnings",
    tone: "warn",
    icon: TriangleAlert,
    meaning: "No check failed, but some warn. A warning may be only a label.",
  },
  unresolved: {
    word: "Unresolved",
    tone: "quiet",
    icon: Clock,
    meaning: "Some checks have no answer yet.",
  },
  unchecked: {
    word: "Not checked",
    tone: "quiet",
    icon: CircleDashed,
    meaning: "It is strong by the run's thresholds, and the platform has not checked it.",
  },
  check_again: {
    word: "To check again",
    tone: "accent",
    icon: RefreshCw,
    meaning: "It was archived by a check that was about your account, and not about the alpha.",
  },
  submitted: {
    word: "Submitted",
    tone: "quiet",
    icon: Send,
    meaning: "The platform says that it has been submitted already.",
  },
  failing: {
    word: "Failing now",
    tone: "bad",
    icon: CircleX,
    meaning: "It passed once, and has failed a check since.",
  },
  local: {
    word: "Strong locally",
    tone: "accent",
    icon: Star,
    meaning: "It is strong in a local backtest. That is an estimate, and not BRAIN’s result.",
  },
};

export const CHECKS: Record<CheckStatus, Look> = {
  PASS: { word: "Pass", tone: "good", icon: CircleCheck },
  WARNING: { word: "Warning", tone: "warn", icon: TriangleAlert },
  PENDING: { word: "Pending", tone: "quiet", icon: Clock },
  ERROR: { word: "Error", tone: "warn", icon: CircleHelp },
  FAIL: { word: "Fail", tone: "bad", icon: CircleX },
};

/** For a check that is about the account, and not the alpha. */
export const uncountedLook = (status: CheckStatus): Look => ({
  word: `${CHECKS[status].word}, not counted`,
  tone: "quiet",
  icon: Info,
});
