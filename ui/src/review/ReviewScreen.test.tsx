import { screen, waitFor, within } from "@testing-library/react";
import { expect, test } from "vitest";
import type { EditView, State, Verdict } from "../backend";
import { announceChange, answer, called } from "../backend/fake";
import { button, heading, openApp } from "../testing/app";
import { aProblem, aStatus, countsOf } from "../testing/fixtures";
import { anEdit } from "./fixtures";

const STATE_AFTER: Record<Verdict["kind"], State> = {
  approve: "approved",
  reject: "rejected",
  undo: "proposed",
};

const proposal = (id: number, differences: Partial<EditView> = {}) =>
  anEdit(id, { key: id, label: `FUND${id}`, after: `value-${id}`, ...differences });

/** Review, on a ledger that holds `edits`. The test may add to them. */
async function openReview(edits: EditView[]) {
  const listing = () => ({ edits, is_whole: true });
  return openApp({
    status: () => aStatus({ edits: countsOf(edits) }),
    firstEdits: listing,
    edits: listing,
    decide: ({ kind }, seen) => {
      const decided = edits.filter(({ id }) => seen.some((one) => one.id === id));
      for (const edit of decided) {
        const isOpen = kind === "undo";
        edit.state = STATE_AFTER[kind];
        edit.revision += 1;
        edit.can = { ...edit.can, approve: isOpen, reject: isOpen, undo: !isOpen };
      }
      return { edits: decided, warnings: [] };
    },
  });
}

const selected = (id: number) =>
  screen.findByRole("option", { name: new RegExp(`value-${id}`), selected: true });

/** Each decision so far, as its kind and the edits' IDs. */
const decisions = () =>
  called.decide.mock.calls.map(([{ kind }, seen]) => [kind, ...seen.map(({ id }) => id)]);

test("the keys move, approve, go on to the next edit, and undo", async () => {
  const user = await openReview([proposal(1), proposal(2), proposal(3)]);
  await selected(1);
  await user.keyboard("{End}k");
  await selected(2);
  await user.keyboard("a");
  await selected(3);
  await user.keyboard("u");
  await selected(2);
  expect(called.decide.mock.calls.map(([{ kind }, seen]) => [kind, seen])).toEqual([
    ["approve", [{ id: 2, revision: 1 }]],
    ["undo", [{ id: 2, revision: 2 }]],
  ]);
});

test("a held key decides once, and a letter in the filter decides nothing", async () => {
  const user = await openReview([proposal(1), proposal(2), proposal(3)]);
  await selected(1);
  await user.keyboard("{a>3/}");
  await selected(2);
  await user.type(screen.getByRole("textbox", { name: "Filter" }), "aardvark");
  await heading(/Nothing.* matches this filter/);
  expect(decisions()).toEqual([["approve", 1]]);
});

test("a proposal that arrives above the selected edit does not slide under the key", async () => {
  const edits = [proposal(1), proposal(2)];
  const user = await openReview(edits);
  await selected(1);
  await user.keyboard("j");
  edits.push(proposal(3, { key: 1, label: "FUND1", column: "LEI" }));
  await announceChange("edits");
  await screen.findByRole("option", { name: /value-3/ });
  await user.keyboard("a");
  await waitFor(() => expect(decisions()).toEqual([["approve", 2]]));
});

test("rejecting takes a reason, and Escape asks before discarding it", async () => {
  const user = await openReview([proposal(1)]);
  await selected(1);
  await user.keyboard("r");
  const dialog = within(await screen.findByRole("dialog", { name: /^Reject/ }));
  await user.keyboard(" another class {Escape}");
  await user.click(dialog.getByRole("button", { name: "Keep it" }));
  expect(decisions()).toEqual([]);

  await user.click(dialog.getByRole("button", { name: "Reject" }));
  await heading("All reviewed");
  expect(called.decide.mock.lastCall?.[0]).toEqual({ kind: "reject", reason: "another class" });
});

test("a decision that is refused says why, and returns to its edit", async () => {
  const user = await openReview([proposal(1), proposal(2)]);
  answer({ decide: () => Promise.reject(aProblem("The edit has changed", { refusal: true })) });
  await selected(1);
  await user.keyboard("a");
  expect((await screen.findByRole("alert")).textContent).toContain("The edit has changed");
  await selected(1);
});

test("a list that cannot be read says why, and Try again reads it", async () => {
  const user = await openApp({ firstEdits: () => Promise.reject(aProblem("The disk is busy")) });
  expect((await screen.findByRole("alert")).textContent).toContain("The disk is busy");
  answer({ firstEdits: () => ({ edits: [proposal(1)], is_whole: true }) });
  await user.click(await button("Try again"));
  await selected(1);
});

test.each<[string, State[], string]>([
  ["No proposals yet", [], "Choose a provider"],
  ["All reviewed", ["approved"], "Go to Publish"],
  ["All reviewed", ["approved", "conflict"], "Settle 1 conflict"],
])("an empty list says %s after %j, and offers %s", async (title, states, offer) => {
  await openReview(states.map((state, i) => proposal(i + 1, { state })));
  const empty = (await heading(title)).parentElement;
  expect(empty?.contains(await button(offer))).toBe(true);
});
