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
    meaning: "It passed every one of BRAIN’s checks.",
  },
  warnings: {
    word: "Warnings",
    tone: "warn",
    icon: TriangleAlert,
    meaning: "No check failed, but some gave a warning. A warning may be only a label, so read it.",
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
    meaning: "It met the run’s thresholds, but BRAIN has not checked it.",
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
    meaning: "BRAIN says that it has already been submitted.",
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
    meaning:
      "It did well in a backtest on your own prices. BRAIN has other data, and would give other figures.",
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
