// The tour of the sample. docs/guides/first-ten-minutes.md has the same steps, at more length.

import type { TourStep } from "../backend";
import type { Route } from "../shell/routes";

/** `text` says what to do, and `after` is shown once it is done. Words between asterisks are bold. */
type Step = { name: string; route: Route; text: string; after: string };

export const STEPS: Record<TourStep, Step> = {
  wrong_value: {
    name: "Catch a mistake",
    route: { screen: "review", view: "proposed", group: "Vanguard" },
    text: "An assistant gave VDEM another fund’s ISIN. Compare the two pages, and press *Take this value*.",
    after: "The fact sheet’s ISIN has taken the wrong one’s place, and waits for your approval.",
  },
  confirmed_values: {
    name: "Approve",
    route: { screen: "review", view: "proposed" },
    text: "Press *confirmed*, above the list, to see each good value beside its page. Then approve them together.",
    after: "So far, your decisions are only on this computer.",
  },
  conflict: {
    name: "Settle a conflict",
    route: { screen: "review", view: "conflict" },
    text: "A colleague typed “Deutschland” where the assistant proposed “Germany”. Press *Keep ours*.",
    after: "Alpha Desk never overwrites a colleague’s change without asking.",
  },
  publish: {
    name: "Publish",
    route: { screen: "publish" },
    text: "Write what you approved to the sample’s database. Press *Turn on publishing*, check what will change, and publish.",
    after: "*History* now shows who changed each value, and why.",
  },
  fixes: {
    name: "Fix bad data",
    route: { screen: "health" },
    text: "These stored values look mistyped. Press the *Propose* button, and the corrections wait for review like any other edit.",
    after: "*Tables* lets you browse and correct every other value.",
  },
  backtest: {
    name: "Backtest",
    route: { screen: "workbench" },
    text: "Click the example *Last week’s losers recover* to see what that rule would have earned on made-up prices.",
    after: "Now set *Cost, bps* to 10 and press *Backtest*, to see what trading costs do to it.",
  },
  search: {
    name: "Find signals",
    route: { screen: "find-signals" },
    text: "Press *Start the search*. Alpha Desk tries thousands of formulas, and says whether the best are more than luck.",
    after: "The verdict is at the top of the report.",
  },
};

export const ORDER = Object.keys(STEPS) as TourStep[];

/** The first step after `from` that is still to do, or else the first of all that is. */
export function nextStep(done: TourStep[], from?: TourStep): TourStep | undefined {
  const later = ORDER.slice(from ? ORDER.indexOf(from) + 1 : 0);
  return [...later, ...ORDER].find((step) => !done.includes(step));
}
