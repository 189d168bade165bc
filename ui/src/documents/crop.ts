// Which part of a clipping to show, given the room for it. All lengths are points.

import type { Clipping, Rect } from "../backend";

export type Room = {
  width: number;
  height: number;
  /** How much of the spare width goes before the marks: 0 for none of it, 1 for all. */
  lead: number;
};

const MARGIN = { across: 6, down: 3 };

export const widthOf = ({ left, right }: Rect) => right - left;
export const heightOf = ({ top, bottom }: Rect) => bottom - top;

/** It holds the label and the value even if they need more room, but no label beyond the area. */
export function crop({ area, label, value }: Clipping, room: Room): Rect {
  const marks = [...label, ...value].filter(
    ({ top, bottom }) => bottom > area.top && top < area.bottom,
  );
  if (marks.length === 0) return area;
  const least = (side: keyof Rect) => Math.min(...marks.map((mark) => mark[side]));
  const most = (side: keyof Rect) => Math.max(...marks.map((mark) => mark[side]));
  const across: Span = [least("left") - MARGIN.across, most("right") + MARGIN.across];
  const down: Span = [least("top") - MARGIN.down, most("bottom") + MARGIN.down];
  // The page may end where the area does, but it always begins at 0, and a row's name lies that way.
  const [left, right] = widen(across, room.width, room.lead, area.right);
  const [top, bottom] = widen(down, room.height, 0.5, area.bottom);
  return { left, top, right, bottom };
}

type Span = [from: number, to: number];

/** In whole points, so that the picture's edges fall on pixels. */
function widen([from, to]: Span, wanted: number, lead: number, end: number): Span {
  const length = Math.min(Math.max(wanted, to - from), end);
  const start = Math.max(0, Math.min(from - (length - (to - from)) * lead, end - length));
  return [Math.round(start), Math.round(start) + Math.floor(length)];
}
