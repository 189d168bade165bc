import { expect, test } from "vitest";
import { matching, tally } from "./filters";
import { anEdit } from "./fixtures";
import { VIEWS } from "./views";

const noSource = { code: "no_source", message: "No source was given." } as const;
const edits = [
  anEdit(1),
  anEdit(2, { findings: [noSource], client: "Other" }),
  anEdit(3, { findings: [noSource], state: "rejected" }),
];

test("words and facets all have to match", () => {
  const filter = { text: "vanguard ISIN", chosen: { finding: "No source", client: undefined } };
  expect(matching(edits, VIEWS.proposed, filter).map(({ id }) => id)).toEqual([2]);
  expect(matching(edits, VIEWS.all, { ...filter, text: "ishares" })).toEqual([]);
});

test("a facet offers the values that there are", () => {
  expect(tally(edits, "finding")).toEqual([
    ["None", 1],
    ["No source", 2],
  ]);
});
