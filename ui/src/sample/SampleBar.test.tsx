import { screen, waitFor, within } from "@testing-library/react";
import { expect, test } from "vitest";
import type { TourStep } from "../backend";
import { announceChange, answer, called } from "../backend/fake";
import { button, heading, openApp, sidebarEntry } from "../testing/app";
import { aStatus } from "../testing/fixtures";
import { nextStep, ORDER } from "./steps";

/** A sample home, whose steps the test ticks by adding to `done`. */
function openSample(done: TourStep[] = []) {
  let isShown = true;
  return openApp({
    status: () => aStatus({ sample: true }),
    tour: () => ({ done: isShown ? done : null, research_is_apart: true }),
    showTour: (shown) => {
      isShown = shown;
      return null;
    },
  });
}

const bar = () => screen.queryByRole("region", { name: "The sample" });

test("a step leads to its screen, and is ticked only when the ledger says so", async () => {
  const done: TourStep[] = ["wrong_value", "confirmed_values"];
  const user = await openSample(done);
  await user.click(await button("Next step"));
  await heading("No conflicts");
  await button("3 Settle a conflict");
  expect(bar()?.textContent).toContain("Press Keep ours");

  done.push("conflict");
  await announceChange("edits");
  await button(/^Settle a conflict ?, done/);
  expect(bar()?.textContent).toContain("Done.");
});

test("a skipped step comes round again, and the last one ends the tour", () => {
  const allBut = (left: TourStep) => ORDER.filter((step) => step !== left);
  expect(nextStep([], "conflict")).toBe("publish");
  expect(nextStep(allBut("conflict"), "search")).toBe("conflict");
  expect(nextStep(ORDER, "search")).toBeUndefined();
});

test("it is hidden, and brought back from the sidebar", async () => {
  const user = await openSample();
  await user.click(await button("Hide the tour"));
  await waitFor(() => expect(bar()).toBeNull());
  await user.click(sidebarEntry("Tour"));
  await button("Start the tour");
});

test("Prices says that what is added there stays in the sample, and offers the way out", async () => {
  const user = await openSample();
  answer({
    listPrices: () => [],
    leaveSample: () => {
      answer({ status: () => aStatus() });
      return null;
    },
  });
  await user.click(sidebarEntry("Prices"));
  await user.click(await button("Leave the sample"));
  await waitFor(() => expect(bar()).toBeNull());
  expect(called.leaveSample).toHaveBeenCalledOnce();
});

test("a real home has no tour", async () => {
  await openApp();
  const sidebar = within(screen.getByRole("navigation", { name: "Screens" }));
  expect([bar(), sidebar.queryByRole("button", { name: "Tour" })]).toEqual([null, null]);
});
