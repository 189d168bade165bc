import { CircleCheck, CircleDashed, CircleHelp, CircleX, Clock, TriangleAlert } from "lucide-react";
import type { CheckStatus, ShortList } from "../backend";
import type { Look } from "../ui/Mark";

export const LISTS: Record<ShortList, Look & { meaning: string }> = {
  passed: {
    word: "Passed",
    tone: "good",
    icon: CircleCheck,
    meaning: "It passed every platform check.",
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
  failing: {
    word: "Failing now",
    tone: "bad",
    icon: CircleX,
    meaning: "It passed once, and has failed a check since.",
  },
};

export const CHECKS: Record<CheckStatus, Look> = {
  PASS: { word: "Pass", tone: "good", icon: CircleCheck },
  WARNING: { word: "Warning", tone: "warn", icon: TriangleAlert },
  PENDING: { word: "Pending", tone: "quiet", icon: Clock },
  ERROR: { word: "Error", tone: "warn", icon: CircleHelp },
  FAIL: { word: "Fail", tone: "bad", icon: CircleX },
};
