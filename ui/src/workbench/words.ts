// Figures and settings as the Workbench shows them. A figure that does not exist is a dash.

import type { BacktestSet, Fill, SettingsForm } from "../backend";

function formatter(options: Intl.NumberFormatOptions) {
  const { format } = new Intl.NumberFormat("en", { signDisplay: "negative", ...options });
  return (value: number | null | undefined) =>
    value == null ? "–" : format(value).replace("-", "−");
}

const digits = (count: number) => ({ minimumFractionDigits: count, maximumFractionDigits: count });

export const ratio = formatter(digits(2));
export const whole = formatter(digits(0));
export const percent = formatter({ style: "percent", ...digits(1) });
export const dollars = formatter({
  style: "currency",
  currency: "USD",
  notation: "compact",
  maximumSignificantDigits: 3,
});
const tenths = formatter(digits(1));
export const basisPoints = (share: number | null) => `${tenths(share && share * 1e4)} bps`;

/** The start of an expression, for a place with room for one line. */
export const oneLine = (expression: string) => expression.replace(/\s+/g, " ").slice(0, 200);

/** The price sets as a list's options. A synthetic one says so, unless its name does. */
export const setOptions = (sets: readonly BacktestSet[]) =>
  sets.map(({ name, synthetic }) => [name, setName(name, synthetic)] as const);

export const setName = (name: string, synthetic: boolean) =>
  synthetic && !name.includes("synthetic") ? `${name} (synthetic)` : name;

/** A person's own prices come before the sample. */
export const usualSet = <Set extends { synthetic: boolean }>(sets: readonly Set[]) =>
  sets.find((set) => !set.synthetic) ?? sets[0];

export const FILLS: Record<Fill, string> = {
  SAME_CLOSE: "Same close",
  NEXT_OPEN: "Next open",
  NEXT_CLOSE: "Next close",
};

export const USUAL_SETTINGS: SettingsForm = {
  universe: "ALL",
  neutralization: "MARKET",
  decay: "0",
  truncation: "0",
  pasteurization: true,
  nan_handling: false,
  fill: "SAME_CLOSE",
  cost_bps: "0",
  from: "",
  to: "",
};

/** Those that are not the usual ones, which is what tells two tries of one expression apart. */
export function unusualSettings(settings: SettingsForm): string[] {
  const { universe, neutralization, decay, truncation, fill, cost_bps, from, to } = settings;
  const words: Record<keyof SettingsForm, string> = {
    universe,
    neutralization:
      neutralization === "NONE" ? "not neutral" : `${neutralization.toLowerCase()} neutral`,
    decay: `decay ${decay}`,
    truncation: `truncation ${truncation}`,
    pasteurization: "no pasteurization",
    nan_handling: "NaN handling",
    fill: FILLS[fill].toLowerCase(),
    cost_bps: `cost ${cost_bps} bps`,
    from: `from ${from}`,
    to: `to ${to}`,
  };
  const names = Object.keys(words) as (keyof SettingsForm)[];
  return names.filter((name) => settings[name] !== USUAL_SETTINGS[name]).map((name) => words[name]);
}
