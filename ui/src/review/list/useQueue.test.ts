import { createElement } from "react";
import { renderToString } from "react-dom/server";
import { expect, test } from "vitest";
import { anEdit } from "../fixtures";
import { VIEWS } from "../views";
import { useQueue } from "./useQueue";

const edits = [
  anEdit(1, { rating: "confirmed" }),
  anEdit(2, { rating: "doubtful" }),
  anEdit(3, { rating: "confirmed", state: "approved" }),
  anEdit(4, { rating: "confirmed" }),
];

const confirmed = (is_whole: boolean) =>
  renderToString(
    createElement(() => useQueue({ edits, is_whole }, VIEWS.proposed).confirmed.join()),
  );

test("the confirmed proposals are offered together, and only once the list is whole", () => {
  expect(confirmed(true)).toBe("1,4");
  expect(confirmed(false)).toBe("");
});
