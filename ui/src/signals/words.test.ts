import { expect, test } from "vitest";
import { confidence, pValue, timesOpened, wholeNumber } from "./words";

test("a whole number may have its thousands marked in any usual way", () => {
  const same = ["2000", " 2,000 ", "2 000", "2.000", "2'000", "2\u202f000"];
  expect(same.map(wholeNumber)).toEqual(same.map(() => 2000));
  const none = ["", "2.5", "2,50", "-1", "1e3", "many"];
  expect(none.map(wholeNumber)).toEqual(none.map(() => null));
});

test("a confidence just short of its limit does not round up to it", () => {
  expect([0.9499, 0.95, 0.29, 1].map(confidence)).toEqual(["0.94", "0.95", "0.29", "1.00"]);
});

test("small chances and counts of openings read plainly", () => {
  expect([0.456, 0.00312, 1e-9].map(pValue)).toEqual(["0.46", "0.0031", "< 0.0001"]);
  expect([0, 3].map(timesOpened)).toEqual(["has never been opened", "has been opened 3 times"]);
});
