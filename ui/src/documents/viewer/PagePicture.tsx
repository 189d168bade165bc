import { useQuery } from "@tanstack/react-query";
import { type RefObject, useLayoutEffect, useRef } from "react";
import { backend, type PictureRequest, pictureUrl, problemOf, type RowRef } from "../../backend";
import { oncePerVisit } from "../../backend/queries";
import { Notice, ProblemNotice } from "../../ui/Notice";
import { type Marks, Picture } from "../Picture";
import { useDensity } from "../useDensity";
import styles from "./Viewer.module.css";
import { PIXELS_PER_POINT } from "./zoom";

type Props = {
  row: RowRef;
  file: string;
  page: number;
  size: { width: number; height: number };
  /** In percent. */
  zoom: number;
  marks: Marks;
  version: string;
  /** What it scrolls in. */
  desk: RefObject<HTMLElement | null>;
};

/** A whole page. It opens at its marked value, and zooms around what is in the middle of the view. */
export function PagePicture({ row, file, page, size, zoom, marks, version, desk }: Props) {
  const pixels = (zoom / 100) * PIXELS_PER_POINT;
  const request = { row, file, page, area: null, scale: pixels * useDensity() };

  const drawnAt = useRef(zoom);
  // Read before the page changes size, since shrinking it moves the scroll position.
  const [scrolled, atValue] = [desk.current?.scrollTop ?? 0, isValueInView(desk.current)];
  useLayoutEffect(() => {
    const [view, grown] = [desk.current, zoom / drawnAt.current];
    drawnAt.current = zoom;
    if (!view || grown === 1) return;
    const middle = (scrolled + view.clientHeight / 2) * grown;
    view.scrollTo((view.scrollWidth - view.clientWidth) / 2, middle - view.clientHeight / 2);
    if (atValue) showValue(view);
  });

  const target = marks.value?.[0];
  useLayoutEffect(() => {
    if (target) showValue(desk.current);
    else desk.current?.scrollTo(0, 0);
  }, [target, desk]);

  return (
    <div className={styles.sheet}>
      <Picture
        url={pictureUrl(request, version)}
        alt={`Page ${page}. Its text follows.`}
        area={{ left: 0, top: 0, right: size.width, bottom: size.height }}
        zoom={pixels}
        marks={marks}
        fallback={<Fault request={request} />}
      />
    </div>
  );
}

const valueIn = (view: HTMLElement | null) => view?.querySelector("[data-mark=value]");

const showValue = (view: HTMLElement | null) =>
  valueIn(view)?.scrollIntoView({ block: "center", inline: "center" });

function isValueInView(view: HTMLElement | null): boolean {
  const [value, around] = [valueIn(view)?.getBoundingClientRect(), view?.getBoundingClientRect()];
  return !!value && !!around && value.bottom > around.top && value.top < around.bottom;
}

function Fault({ request }: { request: PictureRequest }) {
  const check = useQuery({
    queryKey: ["picture", request],
    queryFn: () => backend.checkPicture(request),
    ...oncePerVisit,
  });
  return check.isError ? (
    <ProblemNotice problem={problemOf(check.error)} />
  ) : (
    <Notice
      tone="warn"
      title="This page could not be drawn"
      detail="Press Show the text to read it."
    />
  );
}
