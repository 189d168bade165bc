import { useState } from "react";
import type { Address } from "./topics";

/** A stop on the way through the manual. The reader notes in it how far it was scrolled. */
export type Visit = { address: Address; query?: string; scrolled?: number };

export type HelpState = ReturnType<typeof useHelp>;

/** An open dialog makes the rest of the window inert, so Help must then lie over it. */
const placeNow = () => (document.querySelector("dialog[open]") ? "over-dialog" : "beside");

/** Whether Help is open, and where the person has been in it. `topic` is the current screen's. */
export function useHelp(topic: Address) {
  const [shown, show] = useState<"beside" | "over-dialog" | null>(null);
  const [visits, setVisits] = useState<Visit[]>([]);
  const [closedAt, setClosedAt] = useState<Address | null>(null);

  const go = (address: Address) => setVisits((past) => [...past, { address }]);

  /** On the screen where it was closed, it goes on from where the person was. */
  function open(address?: Address) {
    if (address || topic !== closedAt) go(address ?? topic);
    show(placeNow());
  }

  function close() {
    setClosedAt(topic);
    show(null);
  }

  function toggle() {
    if (shown === null) open();
    else if (shown === placeNow()) close();
    else show(placeNow());
  }

  /** A search is one visit, however many letters it takes. */
  const search = (query: string) =>
    setVisits((past) => {
      const before = past.at(-1)?.query === undefined ? past : past.slice(0, -1);
      return query === "" ? before : [...before, { address: topic, query }];
    });

  return {
    shown,
    topic,
    visit: visits.at(-1),
    open,
    close,
    toggle,
    go,
    search,
    back: visits.length > 1 ? () => setVisits(visits.slice(0, -1)) : undefined,
  };
}
