import { createElement } from "react";
import { renderToString } from "react-dom/server";
import { expect, test } from "vitest";
import { anEdit } from "../fixtures";
import { VIEWS } from "../views";
import { useQueue } from "./useQueue";

const edits = [
  anEdit(1, { standing: "confirmed" }),
  anEdit(2, { standing: "doubtful" }),
  anEdit(3, { standing: "confirmed", state: "approved" }),
  anEdit(4, { standing: "confirmed" }),
];

const confirmed = (is_whole: boolean) =>
  renderToString(
    createElement(() => useQueue({ edits, is_whole }, VIEWS.proposed).confirmed.join()),
  );

test("the confirmed proposals are offered together, and only once the list is whole", () => {
  expect(confirmed(true)).toBe("1,4");
  expect(confirmed(false)).toBe("");
});
