// Scrolling by whole rows. A web view cannot lay out millions of them, so past a certain height
// each pixel of the scroll bar stands for more.

import { type RefObject, useEffectEvent, useLayoutEffect, useRef, useState } from "react";

const ROW_HEIGHT = 28;
const TALLEST = 8_000_000;

export function useScroll(scroller: RefObject<HTMLElement | null>, rows: number) {
  const [height, setHeight] = useState(0);
  const [wanted, setTop] = useState(0);
  const setByKeys = useRef<number | null>(null);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => setHeight(scroller.current?.clientHeight ?? 0));
    if (scroller.current) observer.observe(scroller.current);
    return () => observer.disconnect();
  }, [scroller]);

  // The headings take one row.
  const rowsInView = Math.max(Math.floor(height / ROW_HEIGHT) - 1, 1);
  const lastTop = Math.max(rows - rowsInView, 0);
  const travel = Math.min(lastTop * ROW_HEIGHT, TALLEST);
  const top = Math.min(wanted, lastTop);

  function onScroll() {
    const scrolled = scroller.current?.scrollTop ?? 0;
    // The bar may be too coarse to give back the very row that the keys went to.
    if (scrolled === setByKeys.current) return;
    setByKeys.current = null;
    setTop(travel > 0 ? Math.max(Math.round((scrolled / travel) * lastTop), 0) : 0);
  }
  function moveBarTo(row: number) {
    if (!scroller.current) return;
    scroller.current.scrollTop = lastTop > 0 ? (row / lastTop) * travel : 0;
    setByKeys.current = scroller.current.scrollTop;
  }
  function reveal(row: number) {
    const next = Math.min(Math.max(top, row - rowsInView + 1), row);
    if (next === top) return;
    setTop(next);
    moveBarTo(next);
  }
  // A shorter travel pushes the bar back, which must not be taken for the person's scrolling.
  const keepTop = useEffectEvent((_travel: number) => moveBarTo(top));
  useLayoutEffect(() => keepTop(travel), [travel]);
  return { top, rowsInView, height, travel, onScroll, reveal };
}
