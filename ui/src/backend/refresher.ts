import { coalesce } from "./coalesce";
import { type Change, type LiveTopic, staleAfter } from "./topics";

/**
 * Turns changes into reads of the topics that they outdate. Changes that come together cost one
 * read of each topic, and a slow topic holds up no other.
 */
export function refresher(read: (topic: LiveTopic) => Promise<unknown>) {
  const readers = new Map<LiveTopic, () => Promise<void>>();
  const stale = new Set<LiveTopic>();

  function readStale() {
    for (const topic of stale) {
      const reader = readers.get(topic) ?? coalesce(() => read(topic));
      readers.set(topic, reader);
      void reader();
    }
    stale.clear();
  }

  return (changes: readonly Change[]) => {
    if (stale.size === 0 && changes.length > 0) setTimeout(readStale);
    for (const topic of changes.flatMap((change) => staleAfter[change])) stale.add(topic);
  };
}
