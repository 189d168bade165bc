// Where a chart's rules and labels go.

export type Tick = { at: number; label: string };

/** The range that holds 0 and all the values, and at most `steps` + 1 round numbers within it. */
export function valueAxis(values: Iterable<number>, steps: number) {
  let [low, high] = [0, 0];
  for (const value of values) [low, high] = [Math.min(low, value), Math.max(high, value)];
  if (low === high) return { low: -1, high: 1, levels: [0] };
  const rough = (high - low) / steps;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = ([1, 2, 5].find((times) => times * power >= rough) ?? 10) * power;
  const [first, last] = [Math.ceil(low / step), Math.floor(high / step)];
  const levels = Array.from({ length: last - first + 1 }, (_, i) => (first + i) * step + 0);
  return { low, high, levels };
}

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const MONTHS_APART = [1, 2, 3, 6, 12, 24, 60, 120, 240];

/** At most `most` of the days that start a month or a year, by their index. Days are ISO dates. */
export function dayTicks(days: readonly string[], most: number): Tick[] {
  const monthOf = (day: string) => Number(day.slice(0, 4)) * 12 + Number(day.slice(5, 7)) - 1;
  const starts = days.flatMap((day, at) =>
    at > 0 && monthOf(day) !== monthOf(days[at - 1] ?? day) ? [{ at, month: monthOf(day) }] : [],
  );
  const every = (apart: number) => starts.filter(({ month }) => month % apart === 0);
  const apart = MONTHS_APART.find((apart) => every(apart).length <= most) ?? 1200;
  return every(apart).map(({ at, month }) => {
    const year = String(Math.floor(month / 12));
    return { at, label: apart >= 12 ? year : `${MONTHS[month % 12]} ${year}` };
  });
}
