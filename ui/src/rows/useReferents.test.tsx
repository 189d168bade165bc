import { screen } from "@testing-library/react";
import { expect, test } from "vitest";
import { anEdit } from "../review/fixtures";
import { openApp } from "../testing/app";
import { aStatus, countsOf } from "../testing/fixtures";

test("a key of another table is shown with its row's name, and an unknown key as it is", async () => {
  const edits = [anEdit(1, { column: "ArtistId", rule: "reference", before: 9, after: 2 })];
  const listing = () => ({ edits, is_whole: true });
  await openApp({
    status: () => aStatus({ edits: countsOf(edits) }),
    firstEdits: listing,
    edits: listing,
    valueField: () => ({
      column: "ArtistId",
      rule: { name: "reference", expected: "", choices: [], person_only: false, new_only: false },
      options: [{ value: "2", label: "Nina Simone (2)" }],
      is_choice: true,
    }),
  });
  await screen.findByRole("option", { name: /Nina Simone \(2\)/ });
  const details = screen.getByRole("region", { name: "Details" });
  expect(details.textContent).toContain("Before−9After+Nina Simone (2)");
});
