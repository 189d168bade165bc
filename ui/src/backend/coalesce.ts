/**
 * Runs `task` on request, never twice at once. Requests made meanwhile lead to one more run, so a
 * burst of changes neither piles up reads nor leaves the last change unread.
 */
export function coalesce(task: () => Promise<unknown>): () => Promise<void> {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await task();
      }
    } finally {
      running = false;
    }
  };
}
