import { expect, test } from "vitest";
import { basisPoints, dollars, percent, ratio, USUAL_SETTINGS, unusualSettings } from "./words";

test("figures have a real minus sign, never a negative zero, and a dash for none", () => {
  expect([ratio(-1.086), ratio(-0.001), ratio(null)]).toEqual(["−1.09", "0.00", "–"]);
  expect([percent(0.074), basisPoints(0.000338)]).toEqual(["7.4%", "3.4 bps"]);
  expect([dollars(1_474_620), dollars(-27_500), dollars(0)]).toEqual(["$1.47M", "−$27.5K", "$0"]);
});

test("only the settings that were changed are named", () => {
  expect(unusualSettings(USUAL_SETTINGS)).toEqual([]);
  const changed = { neutralization: "SECTOR", decay: "4", fill: "NEXT_OPEN" } as const;
  expect(unusualSettings({ ...USUAL_SETTINGS, ...changed })).toEqual([
    "sector neutral",
    "decay 4",
    "next open",
  ]);
});
