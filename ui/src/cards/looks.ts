import { Archive, CircleCheck, CircleDashed } from "lucide-react";
import type { Card, CardStatus, Exclusion, SourceType } from "../backend";
import { capitalised } from "../ui/format";
import type { Look } from "../ui/Mark";

export const STATUSES: Record<CardStatus, Look> = {
  draft: { word: "Draft", tone: "accent", icon: CircleDashed },
  approved: { word: "Approved", tone: "good", icon: CircleCheck },
  retired: { word: "Retired", tone: "quiet", icon: Archive },
};

export const EVIDENCE: Record<SourceType, string> = {
  unverified: "Unverified",
  forum_experience: "Forum experience",
  training: "Training",
  official: "Official",
};

export const EXCLUSIONS: Record<Exclusion, string> = {
  CREDENTIAL_OR_ACCOUNT_DATA_DETECTED: "Excluded: it holds a password, key or account ID",
  COMPLETE_ALPHA_EXPRESSION_DETECTED: "Excluded: it holds a complete alpha expression",
};

export const keyOf = (card: Card) => JSON.stringify([card.card_id, card.version]);

/** A card's content under its headings, in the order that it is read. */
export const partsOf = (card: Card): [string, string[]][] => [
  ["Title", [card.title]],
  ["Source", [EVIDENCE[card.evidence_level]]],
  ["Data types", card.applicable_data_types.map((type) => capitalised(type.toLowerCase()))],
  [
    "Failed checks",
    card.applicable_failure_codes?.length ? card.applicable_failure_codes : ["Any"],
  ],
  ["Use it when", card.prerequisites],
  ["Signs", card.diagnostic_signals],
  ["Do", card.allowed_repair_actions],
  ["Do not", card.prohibited_actions],
  ["Stop when", [card.stop_condition]],
];
