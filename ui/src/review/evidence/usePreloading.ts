import { useEffect } from "react";
import { preload, urlOf } from "../../documents/clippings";
import { useDensity } from "../../documents/useDensity";
import type { Queue } from "../list/useQueue";
import { placesOf } from "./places";

/** Long enough for the selected edit's own picture to be drawn first, and to skip a held key. */
const WAIT_MS = 60;
/** Rust draws the last one first. */
const NEIGHBOURS = [-1, 2, 1];

/** Has the pictures of the edits around the cursor drawn before they are asked for. */
export function usePreloading({ layout: { order }, selection: { cursor }, byId }: Queue) {
  const density = useDensity();
  useEffect(() => {
    if (cursor === null) return undefined;
    const timer = setTimeout(() => {
      const at = order.indexOf(cursor);
      for (const edit of NEIGHBOURS.flatMap((by) => byId.get(order[at + by] ?? -1) ?? []))
        for (const seen of placesOf(edit)) preload(urlOf(edit.key, seen, "large", density));
    }, WAIT_MS);
    return () => clearTimeout(timer);
  }, [order, cursor, byId, density]);
}
