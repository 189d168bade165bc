import { expect, test } from "vitest";
import type { AddedFile } from "../backend";
import { addedReport, filledReport } from "./reports";

test("a refusal is never among the lines that are cut", () => {
  const twin: AddedFile["outcome"] = { kind: "already_stored", under: "kid.pdf" };
  const files: AddedFile[] = [
    { file: "new.pdf", outcome: { kind: "stored" } },
    ...Array.from({ length: 11 }, (_, i) => ({ file: `${i}.pdf`, outcome: twin })),
    { file: "empty.pdf", outcome: { kind: "refused", reason: "It is empty" } },
  ];
  const { tone, title, detail } = addedReport(files);
  const lines = detail?.split("\n");
  expect([tone, title, lines?.[0], lines?.[1], lines?.at(-1)]).toEqual([
    "warn",
    "Added 1 document",
    "empty.pdf was not added. It is empty.",
    "0.pdf is here already, as kid.pdf.",
    "And 2 more.",
  ]);
});

test("filling says what it could not look at", () => {
  const { title, detail } = filledReport(
    {
      edits: 7,
      rows: 2,
      without_documents: 1,
      unreadable: 3,
    },
    "fund",
  );
  expect(title).toBe("Proposed 7 values for 2 funds");
  expect(detail).toContain("1 fund has no documents.\n3 documents could not be read in full.");
});
