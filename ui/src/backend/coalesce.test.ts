import { expect, test } from "vitest";
import { coalesce } from "./coalesce";

test("a burst of changes is read twice: at its start and after its end", async () => {
  let ledger = 0;
  const reads: number[] = [];
  const refresh = coalesce(async () => reads.push(ledger));

  const burst = [1, 2, 3, 4].map((change) => {
    ledger = change;
    return refresh();
  });
  await Promise.all(burst);

  expect(reads).toEqual([1, 4]);
});
