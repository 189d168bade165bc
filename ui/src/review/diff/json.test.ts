import { expect, test } from "vitest";
import { compareKeys } from "./json";

test("objects are compared key by key, with their values as written", () => {
  const before = '{"2": 12345678901234567890, "a, \\"b\\"": [1,{"c":"x,\\n"}], "gone": null}';
  const after = '{"2":12345678901234567891,"a, \\"b\\"":[1, {"c": "x,\\n"}]}';
  expect(compareKeys(before, after)).toEqual([
    { name: "2", before: "12345678901234567890", after: "12345678901234567891" },
    { name: 'a, "b"', before: '[1, {"c": "x,\\n"}]', after: '[1, {"c": "x,\\n"}]' },
    { name: "gone", before: "null", after: undefined },
  ]);
});

test("what a table of keys would hide is left to the plain comparison", () => {
  for (const before of ['{"a": 1, "a": 2}', "not JSON", '{"a":3}']) {
    expect(compareKeys(before, '{"a": 3}')).toBeUndefined();
  }
});
