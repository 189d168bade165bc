import { expect, test } from "vitest";
import { linkOf } from "./source";

test.each([
  ["https://example.com/kid.pdf?v=2", "example.com"],
  ["https://example.com@other.test/kid.pdf", "other.test"],
  ["https://ex\u0430mple.com/", "xn--exmple-4nf.com"],
  ["javascript:alert(1)", undefined],
  ["file:///C:/kid.pdf", undefined],
  ["https://[", undefined],
  ["https://example.com/kid.pdf page 3", undefined],
  ["The fact sheet, page 2", undefined],
])("%s leads to %s", (source, host) => expect(linkOf(source)?.host).toBe(host));
