import { render, screen } from "@testing-library/react";
import { expect, onTestFinished, test } from "vitest";
import { keepFocus } from "./focus";

type State = "ready" | "running" | "gone";

const page = (state: State) => (
  <main>
    <input aria-label="Other" />
    <section aria-label="Part">
      Fixes
      <div>
        {state !== "gone" && (
          <button type="button" disabled={state === "running"}>
            Fix
          </button>
        )}
      </div>
    </section>
  </main>
);

/** Focuses the button. What it returns changes the page, and resolves to what has the focus. */
function start() {
  const { rerender } = render(page("ready"));
  onTestFinished(keepFocus());
  screen.getByRole("button").focus();
  return async (state: State) => {
    rerender(page(state));
    // Observers of the page are told in a microtask.
    await Promise.resolve();
    return document.activeElement;
  };
}

test("the focus stays near a button that has gone, and not in the box that it left empty", async () => {
  const show = start();
  await show("running");
  expect(await show("gone")).toBe(screen.getByRole("region"));
});

test("a button gets the focus back after its action, unless the person has moved on", async () => {
  const show = start();
  expect(await show("running")).not.toBe(screen.getByRole("button"));
  expect(await show("ready")).toBe(screen.getByRole("button"));

  await show("running");
  screen.getByRole("textbox").focus();
  expect(await show("ready")).toBe(screen.getByRole("textbox"));
  expect(document.querySelector("[tabindex]")).toBeNull();
});
