import { useEffect } from "react";
import { preload, urlOf } from "../../documents/clippings";
import { useDensity } from "../../documents/useDensity";
import { rowOf } from "../../ui/rows";
import type { Queue } from "../list/useQueue";
import { placesOf } from "./places";

/** The selected edit comes first, so that no other picture is drawn while it is awaited. */
const STEPS = [0, 1, 2, -1];

/** Has the pictures of the edits around the cursor drawn, one by one, before they are asked for. */
export function usePreloading({ layout: { order }, selection: { cursor }, byId }: Queue) {
  const density = useDensity();
  useEffect(() => {
    if (cursor === null) return undefined;
    const at = order.indexOf(cursor);
    const urls = STEPS.flatMap((by) => byId.get(order[at + by] ?? -1) ?? []).flatMap((edit) =>
      placesOf(edit).map((seen) => urlOf(rowOf(edit), seen, "large", density)),
    );
    const moved = new AbortController();
    void preloadInTurn(urls, moved.signal);
    return () => moved.abort();
  }, [order, cursor, byId, density]);
}

async function preloadInTurn(urls: string[], stop: AbortSignal) {
  for (const url of urls) if (!stop.aborted) await preload(url);
}
