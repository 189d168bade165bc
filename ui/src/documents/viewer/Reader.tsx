// A document, one page at a time, and the keys that move through it.

import { useEffect, useRef, useState } from "react";
import type { Contents } from "../../backend";
import { useDialogShortcuts } from "../../keys/useShortcuts";
import { Notice, ProblemNotice } from "../../ui/Notice";
import { useWidth } from "../../ui/useWidth";
import { PagePicture } from "./PagePicture";
import { PageText } from "./PageText";
import { Toolbar } from "./Toolbar";
import { useSearch } from "./useSearch";
import styles from "./Viewer.module.css";
import type { Opened } from "./ViewerDialog";
import { fit, zoomIn, zoomOut } from "./zoom";

/** The padding around a page, and room for a scroll bar. */
const GUTTER = 64;

export function Reader({
  row,
  file,
  clipping,
  firstPage,
  contents,
}: Opened & { contents: Contents }) {
  const last = contents.pages.length;
  const within = (page: number) => Math.max(1, Math.min(last, page));
  const [page, setPage] = useState(within(clipping?.page ?? firstPage ?? 1));
  const turnTo = (page: number) => setPage(within(page));
  const search = useSearch(row, file, page, turnTo);
  const [chosenZoom, setZoom] = useState<number | null>(null);
  const [asText, setAsText] = useState(false);
  // The file may have been replaced since it was last open.
  const [version] = useState(() => String(Date.now()));

  const [desk, field] = [useRef<HTMLElement>(null), useRef<HTMLInputElement>(null)];
  const focusPage = () => desk.current?.focus();
  useEffect(() => desk.current?.focus(), [desk]);
  const size = contents.pages[page - 1];
  const room = useWidth(desk);
  const zoom = chosenZoom ?? fit(room - GUTTER, size?.width ?? 1);

  /** Scrolls by a share of the view, and turns the page once it can go no further that way. */
  function move(across: number, down: number) {
    const view = desk.current;
    if (!view) return;
    const { scrollLeft, scrollTop } = view;
    view.scrollBy(across * view.clientWidth, down * view.clientHeight);
    const isAtEdge = view.scrollLeft === scrollLeft && view.scrollTop === scrollTop;
    if (isAtEdge) turnTo(page + Math.sign(across + down));
  }
  useDialogShortcuts({
    nextPage: () => move(0.4, 0),
    previousPage: () => move(-0.4, 0),
    pageDown: () => move(0, 0.9),
    pageUp: () => move(0, -0.9),
    first: () => turnTo(1),
    last: () => turnTo(last),
    zoomIn: () => setZoom(zoomIn(zoom)),
    zoomOut: () => setZoom(zoomOut(zoom)),
    zoomToFit: () => setZoom(null),
    filter: () => field.current?.select(),
    nextMatch: () => search.step(1),
    previousMatch: () => search.step(-1),
  });

  const others = search.matches.filter((match) => match.page === page && match !== search.current);
  const marks = search.current
    ? {
        match: others.flatMap(({ places }) => places),
        value: search.current.page === page ? search.current.places : [],
      }
    : clipping?.page === page
      ? { value: clipping.value, label: clipping.label }
      : {};
  return (
    <>
      <Toolbar
        {...{ page, last, turnTo, zoom, setZoom, asText, setAsText, search, field, focusPage }}
      />
      {(size?.unread || search.problem) && (
        <div className={styles.notice}>
          {size?.unread && (
            <Notice tone="warn" title={`This page was not fully read, because ${size.unread}.`} />
          )}
          {search.problem && <ProblemNotice problem={search.problem} />}
        </div>
      )}
      <section
        ref={desk}
        className={styles.desk}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
        tabIndex={0}
        aria-label={`Page ${page} of ${last}`}
      >
        {size && room > 0 && !asText && (
          <PagePicture key={page} {...{ row, file, page, size, zoom, marks, version, desk }} />
        )}
        {size && <PageText {...{ row, file, page }} visible={asText} />}
      </section>
    </>
  );
}
