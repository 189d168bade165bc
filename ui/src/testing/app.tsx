import { QueryClientProvider } from "@tanstack/react-query";
import { render, screen, within } from "@testing-library/react";
import { userEvent } from "@testing-library/user-event";
import { StrictMode } from "react";
import { type Answers, answer } from "../backend/fake";
import { queryClient } from "../backend/queries";
import { App } from "../shell/App";
import { Announcer } from "../ui/announce";
import { aStatus } from "./fixtures";

/** What the window asks whichever screen is open, and what its first screen, Review, asks. */
const QUIET_HOME: Answers = {
  status: () => aStatus(),
  setupStep: () => "done",
  takeDestination: () => null,
  updateStatus: () => ({ version: "1.0.0", are_on: false, checked_at: null, offer: null }),
  findTeam: () => ({ address: "", has_record: false, is_declined: false }),
  places: () => ({ settings_file: "/config/.env", user_folder: null }),
  textSize: () => "normal",
  editableTables: () => [],
  firstEdits: () => ({ edits: [], is_whole: true }),
  edits: () => ({ edits: [], is_whole: true }),
};

/** Draws the whole page against the fake backend. Resolves to the person at the keyboard. */
export async function openApp(answers: Answers = {}) {
  answer({ ...QUIET_HOME, ...answers });
  render(
    <StrictMode>
      <QueryClientProvider client={queryClient}>
        <Announcer>
          <App />
        </Announcer>
      </QueryClientProvider>
    </StrictMode>,
  );
  await screen.findByRole("main");
  return userEvent.setup({ delay: null });
}

export const sidebarEntry = (name: string | RegExp) =>
  within(screen.getByRole("navigation", { name: "Screens" })).getByRole("button", { name });

export const button = (name: string | RegExp) => screen.findByRole("button", { name });

export const heading = (name: string | RegExp) => screen.findByRole("heading", { name });
