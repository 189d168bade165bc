import { screen, waitFor } from "@testing-library/react";
import { expect, test } from "vitest";
import type { Setup, SetupStep } from "../backend";
import { type Answers, answer, called } from "../backend/fake";
import { button, heading, openApp, sidebarEntry } from "../testing/app";
import { aProblem, aStatus, EMPTY_HOME } from "../testing/fixtures";

const NOTHING_SET: Setup = {
  origin: null,
  aliases: [],
  ssh_problem: null,
  key: null,
  request: null,
  documents: "/data/Materials",
  can_use_sample: true,
  needs_tables: false,
};

function openSetup(first: SetupStep | null, answers: Answers = {}) {
  let step = first;
  return openApp({
    status: () => aStatus(EMPTY_HOME),
    setup: () => NOTHING_SET,
    setupStep: () => step,
    setSetupStep: (next) => {
      step = next;
      return null;
    },
    assistants: () => [],
    ...answers,
  });
}

const field = (name: RegExp) => screen.findByLabelText<HTMLInputElement>(name);

test("a host is saved as typed, and its fingerprint is accepted only by the person", async () => {
  const user = await openSetup(null, {
    chooseOrigin: (choice) => {
      if (typeof choice !== "object" || !choice.host) return false;
      const origin = { kind: "host", ...choice.host } as const;
      answer({ setup: () => ({ ...NOTHING_SET, origin }) });
      return true;
    },
    logIn: ({ fingerprint }) =>
      fingerprint === "SHA256:abc"
        ? { state: "done" }
        : { state: "new_host", host: "db-host", fingerprint: "SHA256:abc" },
  });
  await user.click(await button("Connect a database"));
  await user.type(await field(/^Computer/), "db-host");
  await user.type(await field(/^Path of the database/), "/a.db{Enter}");
  await heading("Log in to db-host");
  expect(called.chooseOrigin).toHaveBeenCalledExactlyOnceWith({
    host: { login: "db-host", port: null, path: "/a.db", program: "" },
  });

  const accept = await button("It matches: accept");
  expect(screen.queryByRole("button", { name: "Continue" })).toBeNull();
  await user.click(accept);
  await button("Continue");
});

test("the keyboard goes on from the top of each step", async () => {
  const user = await openSetup(null);
  const isAtTop = () =>
    expect(document.activeElement).toBe(screen.getByRole("list", { name: "Steps" }));
  await waitFor(isAtTop);
  await user.keyboard("{Tab}{Enter}");
  const computer = await field(/^Computer/);
  await waitFor(isAtTop);
  await user.keyboard("{Tab}");
  expect(document.activeElement).toBe(computer);
});

test("a bad port cannot be saved, and a refusal keeps what was typed", async () => {
  const user = await openSetup("database", {
    chooseOrigin: () => Promise.reject(aProblem("That is no computer", { refusal: true })),
  });
  await user.type(await field(/^Computer/), "db:22");
  await user.type(await field(/^Path of the database/), "x");
  await user.type(await field(/^Port/), "70000{Enter}");
  expect(called.chooseOrigin).not.toHaveBeenCalled();

  await user.keyboard("{Backspace}{Enter}");
  expect((await screen.findByRole("alert")).textContent).toContain("That is no computer");
  expect((await field(/^Computer/)).value).toBe("db:22");
});

test("with no database, the steps that need one are passed over both ways", async () => {
  const user = await openSetup(null, { leaveSample: () => null });
  await user.click(await button("Skip the database"));
  await heading("Connect your assistants");
  await user.click(await button("Back"));
  await heading(/^Where is/);
  expect(called.setSetupStep.mock.calls).toEqual([["assistants"], ["database"]]);
});

test("a slow finish leaves the person on the screen that they opened meanwhile", async () => {
  let save = (_: null) => {};
  const user = await openSetup("assistants", {
    setSetupStep: () => new Promise((resolve) => (save = resolve)),
    backtestSets: () => [],
  });
  await user.click(await button("Finish"));
  await waitFor(() => expect(called.setSetupStep).toHaveBeenCalled());
  await user.click(sidebarEntry("Workbench"));
  await heading("No prices yet");

  answer({ setupStep: () => "done" });
  save(null);
  await waitFor(() => expect(screen.queryByRole("button", { name: /^Setup/ })).toBeNull());
  await heading("No prices yet");
});

test("the sample is not offered where it would replace a real database", async () => {
  await openSetup("start", {
    status: () => aStatus(),
    setup: () => ({ ...NOTHING_SET, can_use_sample: false }),
  });
  await button("Use these settings");
  expect(screen.queryByRole("button", { name: "Use the sample" })).toBeNull();
});
