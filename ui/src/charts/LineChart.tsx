// Daily series over time. It is laid out here, not in Rust, since it follows the pointer and the
// window's width.

import { type KeyboardEvent, memo, useMemo, useRef, useState } from "react";
import { Plain } from "../ui/Plain";
import { useWidth } from "../ui/useWidth";
import { dayTicks, valueAxis } from "./axes";
import styles from "./LineChart.module.css";

/** There are this many, numbered from 0. */
export const COLOURS = 6;

export type Series = {
  name: string;
  colour: number;
  /** Rising ISO dates, with a value for each. */
  dates: readonly string[];
  values: readonly (number | null)[];
  /** Tints the area between the line and 0. */
  filled?: boolean;
};

type Props = {
  title: string;
  series: readonly Series[];
  format: (value: number) => string;
  height: number;
  /** Sets the days from this one on apart. */
  shaded?: { from: string; label: string };
};

const MARGIN = { left: 54, right: 8, top: 8, bottom: 22 };
const KEY_STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  PageDown: -21,
  PageUp: 21,
  Home: -Infinity,
  End: Infinity,
};

/** Its legend reads out one day: the last, or the one that the pointer or the arrow keys choose. */
export function LineChart({ title, series, format, height, shaded }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const width = useWidth(frame);
  const layout = useMemo(() => layOut(series, width, height), [series, width, height]);
  const [chosen, choose] = useState<number | null>(null);
  const last = layout.days.length - 1;
  const within = (index: number) => Math.max(0, Math.min(index, last));
  const cursor = within(chosen ?? last);
  const day = layout.days[cursor] ?? "";
  const readings = series.map((one) => {
    const value = one.values[one.dates.indexOf(day)] ?? null;
    return { ...one, value, text: value === null ? "–" : format(value) };
  });

  const onKeyDown = (event: KeyboardEvent) => {
    const step = KEY_STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    choose(within(cursor + step));
  };

  return (
    <figure className={styles.figure}>
      <figcaption>
        <strong>{title}</strong>
        <time>{day}</time>
        <p data-many={series.length > 2 || undefined}>
          {readings.map(({ name, colour, text }) => (
            <span key={colour} className={styles.reading}>
              <Swatch colour={colour} />
              {series.length > 1 && (
                <span title={name}>
                  <Plain text={name} />
                </span>
              )}
              <strong>{text}</strong>
            </span>
          ))}
        </p>
      </figcaption>
      <div
        ref={frame}
        role="slider"
        tabIndex={0}
        aria-label={`${title}, by day`}
        aria-valuemin={0}
        aria-valuemax={last}
        aria-valuenow={cursor}
        aria-valuetext={[day, ...readings.map(({ name, text }) => `${name}: ${text}`)].join(", ")}
        onKeyDown={onKeyDown}
        onBlur={() => choose(null)}
        onPointerLeave={() => choose(null)}
        onPointerMove={({ clientX, currentTarget }) =>
          choose(layout.indexAt(clientX - currentTarget.getBoundingClientRect().left))
        }
      >
        <svg aria-hidden="true" width="100%" height={height}>
          {width > 0 && shaded && <Shade layout={layout} {...shaded} />}
          {width > 0 && <Drawing layout={layout} series={series} format={format} />}
          {chosen !== null && (
            <g transform={`translate(${layout.x(cursor)} 0)`}>
              <line data-role="zero" y1={MARGIN.top} y2={height - MARGIN.bottom} />
              {readings.map(
                ({ colour, value }) =>
                  value !== null && (
                    <circle key={colour} data-colour={colour} cy={layout.y(value)} r={3.5} />
                  ),
              )}
            </g>
          )}
        </svg>
      </div>
    </figure>
  );
}

export const Swatch = ({ colour }: { colour: number }) => (
  <span className={styles.swatch} data-colour={colour} />
);

function Shade({ layout, from, label }: { layout: Layout; from: string; label: string }) {
  const { days, width, height, x } = layout;
  const left = x(days.filter((day) => day < from).length);
  const bottom = height - MARGIN.bottom;
  return (
    <>
      <rect
        x={left}
        y={MARGIN.top}
        width={width - MARGIN.right - left}
        height={bottom - MARGIN.top}
      />
      <text x={left + 6} y={MARGIN.top + 15}>
        {label}
      </text>
    </>
  );
}

type Layout = ReturnType<typeof layOut>;

function layOut(series: readonly Series[], width: number, height: number) {
  const days = [...new Set(series.flatMap(({ dates }) => dates))].sort();
  const [across, down] = [width - MARGIN.left - MARGIN.right, height - MARGIN.top - MARGIN.bottom];
  const values = series.flatMap(({ values }) => values.map((value) => value ?? 0));
  const { low, high, levels } = valueAxis(values, Math.max(down / 26, 5));
  const dayWidth = across / Math.max(days.length - 1, 1);
  return {
    days,
    levels,
    width,
    height,
    marks: dayTicks(days, across / 100),
    x: (index: number) => MARGIN.left + index * dayWidth,
    y: (value: number) => MARGIN.top + ((high - value) / (high - low)) * down,
    indexAt: (x: number) => Math.round((x - MARGIN.left) / dayWidth),
  };
}

/** All that stays the same while the cursor moves. The first series is drawn on top. */
const Drawing = memo(function Drawing(
  props: Pick<Props, "series" | "format"> & { layout: Layout },
) {
  const { days, levels, marks, width, height, x, y } = props.layout;
  const indexOf = new Map(days.map((day, index) => [day, index]));
  const point = (day = "", value = 0) =>
    `${x(indexOf.get(day) ?? 0).toFixed(1)},${y(value).toFixed(1)}`;
  return (
    <>
      {levels.map((level) => (
        <g key={level} transform={`translate(0 ${Math.round(y(level)) + 0.5})`}>
          <line data-role={level ? "grid" : "zero"} x1={MARGIN.left} x2={width - MARGIN.right} />
          <text x={MARGIN.left - 8} y={4} textAnchor="end">
            {props.format(level)}
          </text>
        </g>
      ))}
      {marks.map(({ at, label }) => (
        <text key={at} x={x(at)} y={height - 5} textAnchor={x(at) > width - 28 ? "end" : "middle"}>
          {label}
        </text>
      ))}
      {props.series.toReversed().map(({ colour, dates, values, filled }) => {
        const line = dates.map((day, i) => point(day, values[i] ?? 0)).join(" ");
        return (
          <g key={colour} data-colour={colour}>
            {filled && <polygon points={`${point(dates[0])} ${line} ${point(dates.at(-1))}`} />}
            <polyline points={line} />
          </g>
        );
      })}
    </>
  );
});
