// The states of an edit as people read them, and the lists they are found in.

import {
  Archive,
  CheckCheck,
  CircleCheck,
  CircleDashed,
  CircleX,
  GitCompareArrows,
  Inbox,
  Layers,
  type LucideIcon,
  Replace,
} from "lucide-react";
import type { EditCounts, EditView, State } from "../backend";
import type { Tone } from "../ui/Notice";

export const STATES: Record<State, { word: string; tone: Tone; icon: LucideIcon }> = {
  proposed: { word: "To review", tone: "accent", icon: CircleDashed },
  conflict: { word: "Conflict", tone: "warn", icon: GitCompareArrows },
  approved: { word: "Approved", tone: "good", icon: CircleCheck },
  landed: { word: "Landed", tone: "good", icon: CheckCheck },
  rejected: { word: "Rejected", tone: "bad", icon: CircleX },
  superseded: { word: "Superseded", tone: "quiet", icon: Replace },
  discarded: { word: "Discarded", tone: "quiet", icon: Archive },
};

export type View = {
  title: string;
  about: string;
  icon: LucideIcon;
  states: State[];
  /** It grows for ever, so only its newest edits are read. */
  isPaged?: boolean;
  /** It also has the open edits that are with colleagues. */
  hasAway?: boolean;
};

export const VIEWS = {
  proposed: {
    title: "To review",
    about: "These edits are waiting for you to approve or reject them",
    icon: Inbox,
    states: ["proposed"],
  },
  conflict: {
    title: "Conflicts",
    about: "Someone changed these cells while your edits were waiting",
    icon: GitCompareArrows,
    states: ["conflict"],
  },
  approved: {
    title: "Approved",
    about: "These edits are not yet in the team’s database",
    icon: CircleCheck,
    states: ["approved"],
  },
  landed: {
    title: "Landed",
    about: "These edits are now in the team’s database",
    icon: CheckCheck,
    states: ["landed"],
    isPaged: true,
  },
  rejected: {
    title: "Rejected",
    about: "A person turned these edits down",
    icon: CircleX,
    states: ["rejected"],
    isPaged: true,
  },
  all: {
    title: "All edits",
    about: "Every edit, including those that were replaced or set aside",
    icon: Layers,
    states: Object.keys(STATES) as State[],
    isPaged: true,
    hasAway: true,
  },
} satisfies Record<string, View>;

export type ViewId = keyof typeof VIEWS;

export const countIn = (view: View, counts: EditCounts) =>
  view.states.reduce((sum, state) => sum + counts[state], view.hasAway ? counts.offered : 0);

/** It is open, and offered to a colleague or in their hands. */
export const isAway = ({ holder, state }: EditView) =>
  holder !== null && (state === "proposed" || state === "conflict" || state === "approved");

export const isIn = (view: View, edit: EditView) =>
  view.states.includes(edit.state) && (view.hasAway === true || !isAway(edit));
