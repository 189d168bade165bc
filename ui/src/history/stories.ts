// A cell's events, told edit by edit.

import type { Event } from "../backend";

/** One edit, or one change from outside the app. */
export type Story = { last: Event; steps: Event[] };

export const isFromOutside = ({ uid }: Event) => uid === null;

/** `events` come newest first, and so do the stories. The steps of each are in their own order. */
export function storiesOf(events: Event[], column: string): Story[] {
  const stories = new Map<string | Event, Story>();
  for (const event of events) {
    if (event.column.toLowerCase() !== column.toLowerCase()) continue;
    const story = stories.get(event.uid ?? event) ?? { last: event, steps: [] };
    story.steps.unshift(event);
    stories.set(event.uid ?? event, story);
  }
  return [...stories.values()];
}

/** Whose computer it happened on, where the one who did it was not that person. */
export const computerOf = ({ by, person }: Event) =>
  person === null || person === by ? "" : `on ${person}’s computer`;

/** The exported history keeps its own word for this. */
export const wordOf = ({ what }: Event) =>
  what === "Lost at the origin" ? "Lost from the database" : what;

/** Beside a team's "Sent for approval", a bare "Sent" would not say where to. */
export const wordInTeam = (event: Event) =>
  event.what === "Sent" ? "Sent to the database" : wordOf(event);

export const wordFor = (step: Event, { last }: Story) =>
  step.what === "Sent" && last.state === "landed" ? "Published" : wordInTeam(step);
