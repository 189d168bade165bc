// Which universes and delays there are depends on the region.

import type { RunCell } from "../backend";

const PARTS = ["region", "universe", "delay"] as const;

/** The offered cell that keeps the most of `wanted`, an earlier part counting for more. */
export function nearest(cells: RunCell[], wanted: RunCell): RunCell {
  const kept = PARTS.reduce((left, part) => {
    const matching = left.filter((cell) => cell[part] === wanted[part]);
    return matching.length > 0 ? matching : left;
  }, cells);
  return kept[0] ?? wanted;
}

/** What one part may be, given the parts before it. */
export function choicesOf(cells: RunCell[], chosen: RunCell, part: keyof RunCell): string[] {
  const earlier = PARTS.slice(0, PARTS.indexOf(part));
  const fitting = cells.filter((cell) => earlier.every((key) => cell[key] === chosen[key]));
  return [...new Set([...fitting, chosen].map((cell) => String(cell[part])))];
}
