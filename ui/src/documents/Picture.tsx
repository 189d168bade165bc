// Part of a page, with marks laid over it.

import { type ReactNode, useState } from "react";
import type { Rect } from "../backend";
import { heightOf, widthOf } from "./crop";
import styles from "./Picture.module.css";

/** A `match` is one of a search's results, and the one that it is at is a `value`. */
export type Marks = Partial<Record<"label" | "value" | "match", Rect[]>>;

type Props = {
  url: string;
  alt: string;
  area: Rect;
  /** CSS pixels for each point, as far as there is room. */
  zoom: number;
  marks: Marks;
  lazy?: boolean;
  /** Shown in its place if it cannot be drawn. */
  fallback: ReactNode;
};

export function Picture({ url, alt, area, zoom, marks, lazy, fallback }: Props) {
  const [loaded, setLoaded] = useState<string | null>(null);
  const [failed, setFailed] = useState<string | null>(null);
  if (failed === url) return fallback;

  const [width, height] = [widthOf(area), heightOf(area)];
  const placeOf = (mark: Rect) => ({
    left: percent(mark.left - area.left, width),
    top: percent(mark.top - area.top, height),
    width: percent(widthOf(mark), width),
    height: percent(heightOf(mark), height),
  });
  return (
    <span
      className={styles.picture}
      style={{ width: Math.round(width * zoom), aspectRatio: `${width} / ${height}` }}
      data-picture={loaded === url ? "shown" : loaded ? "outdated" : "awaited"}
    >
      <img
        loading={lazy ? "lazy" : undefined}
        src={url}
        alt={alt}
        draggable={false}
        onLoad={() => setLoaded(url)}
        onError={() => setFailed(url)}
      />
      {Object.entries(marks).flatMap(([kind, places]) =>
        places.map((place, i) => (
          <span key={kind + i} className={styles.mark} data-mark={kind} style={placeOf(place)} />
        )),
      )}
    </span>
  );
}

const percent = (part: number, whole: number) => `${(100 * part) / whole}%`;
