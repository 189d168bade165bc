import { createElement } from "react";
import { renderToString } from "react-dom/server";
import { expect, test } from "vitest";
import { NO_FILTER } from "../filters";
import { anEdit } from "../fixtures";
import { VIEWS } from "../views";
import { useQueue } from "./useQueue";

const edits = [
  anEdit(1, { rating: "confirmed" }),
  anEdit(2, { rating: "doubtful" }),
  anEdit(3, { rating: "confirmed", state: "approved" }),
  anEdit(4, { rating: "confirmed" }),
];

const byId = new Map(edits.map((edit) => [edit.id, edit]));

function confirmed(isWhole: boolean) {
  const listed = { edits, byId, isWhole, older: 0, asked: { search: "", limit: 0 } };
  return renderToString(
    createElement(() => useQueue(listed, VIEWS.proposed, NO_FILTER, () => {}).confirmed.join()),
  );
}

test("the confirmed proposals are offered together, and only once the list is whole", () => {
  expect(confirmed(true)).toBe("1,4");
  expect(confirmed(false)).toBe("");
});
