import { expect, test, vi } from "vitest";
import { reporting } from "./effects";

test("a command reports its own changes once it has ended, even if it fails", async () => {
  const report = vi.fn();
  const commands = reporting(
    { rename: async (name: string) => `Now ${name}`, publish: () => Promise.reject("cut off") },
    { rename: ["runs"], publish: ["replica", "edits"] },
    report,
  );

  const renaming = commands.rename("Momentum");
  expect(report).not.toHaveBeenCalled();
  expect(await renaming).toBe("Now Momentum");
  await expect(commands.publish()).rejects.toBe("cut off");

  expect(report.mock.calls).toEqual([[["runs"]], [["replica", "edits"]]]);
});
