import { expect, test, vi } from "vitest";
import { refresher } from "./refresher";
import type { Change, LiveTopic } from "./topics";

vi.useFakeTimers();

/** Gives the topics that are read after each batch of changes. A read of `stuck` never ends. */
function watch(stuck?: LiveTopic) {
  const reads: LiveTopic[] = [];
  const refresh = refresher(async (topic) => {
    reads.push(topic);
    if (topic === stuck) await new Promise(() => {});
  });
  return async (...batches: Change[][]) => {
    for (const changes of batches) refresh(changes);
    await vi.runAllTimersAsync();
    return reads.splice(0).sort();
  };
}

test.each<[Change[], LiveTopic[]]>([
  [[], []],
  [
    ["edits"],
    [
      "edits",
      "found-rows",
      "grid-rows",
      "grid-tables",
      "health",
      "history",
      "newest-edits",
      "providers",
      "row",
      "status",
      "tour",
    ],
  ],
  [["documents"], ["edits", "health", "providers", "removed", "row"]],
  [
    ["replica"],
    [
      "edits",
      "found-rows",
      "grid-counts",
      "grid-rows",
      "grid-tables",
      "health",
      "providers",
      "row",
      "setup",
      "status",
      "tables",
    ],
  ],
  [["update"], ["update"]],
])("after %j, only %j are read", async (changes, topics) => {
  expect(await watch()(changes)).toEqual(topics);
});

test("a run that moves on reads nothing that an edit does, but the sample's tour", async () => {
  const after = watch();
  const [ofRuns, ofEdits] = [await after(["runs"]), await after(["edits"])];
  expect(ofRuns).toContain("report");
  expect(ofRuns.filter((topic) => ofEdits.includes(topic))).toEqual(["tour"]);
});

test("changes that come together read each topic once", async () => {
  const reads = await watch()(["edits"], ["edits", "documents"]);
  expect(reads).toEqual([...new Set(reads)]);
  expect(reads).toEqual(expect.arrayContaining(["edits", "history", "removed"]));
});

test("a slow topic is not asked for twice at once, and holds up no other", async () => {
  const after = watch("edits");
  await after(["documents"]);
  expect(await after(["documents"])).toEqual(["health", "providers", "removed", "row"]);
});
