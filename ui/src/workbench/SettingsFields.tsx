import type { BacktestSet, Fill, SettingsForm } from "../backend";
import { Select, Text, Tick } from "../ui/Form";
import { capitalised } from "../ui/format";
import styles from "./SettingsFields.module.css";
import { FILLS } from "./words";

const SIZES = [3000, 2000, 1000, 500, 200, 100, 50];

const MEANINGS = [
  ["Universe", "The stocks that may be held: all of them, or only the most traded."],
  ["Neutralization", "Buys as much as it sells, across the market or within each group."],
  ["Decay", "Averages the scores over this many days, which reduces trading. 0 turns it off."],
  ["Truncation", "The largest share that one stock may take, such as 0.08. 0 sets no limit."],
  ["Fill", "The price at which trades are made. Same close flatters a signal that trades quickly."],
  ["Cost", "What each trade costs. One basis point (bp) is 0.01% of the amount traded."],
  ["From and To", "The first and last days to measure, as year-month-day."],
  ["Pasteurization", "Operators that compare stocks see only those in the universe."],
  ["NaN handling", "Fills some gaps in the data, with 0 or with the value of the stock’s group."],
] as const;

type Props = { set: BacktestSet; settings: SettingsForm; onChange: (all: SettingsForm) => void };

export function SettingsFields({ set, settings, onChange }: Props) {
  const field = <Name extends keyof SettingsForm>(name: Name) => ({
    value: settings[name],
    onChange: (value: SettingsForm[Name]) => onChange({ ...settings, [name]: value }),
  });
  const universes = SIZES.filter((size) => size < set.symbols).map((size) => `TOP${size}`);
  const groups = set.groups.map((group) => group.toUpperCase());
  return (
    <div className={styles.fields}>
      <Select
        label="Universe"
        options={choices(["ALL", ...universes, settings.universe])}
        {...field("universe")}
      />
      <Select
        label="Neutralization"
        options={choices(["NONE", "MARKET", ...groups, settings.neutralization])}
        {...field("neutralization")}
      />
      <Text label="Decay, days" inputMode="numeric" {...field("decay")} />
      <Text label="Truncation" inputMode="decimal" {...field("truncation")} />
      <Select label="Fill" options={Object.entries(FILLS) as [Fill, string][]} {...field("fill")} />
      <Text label="Cost, bps" inputMode="decimal" {...field("cost_bps")} />
      <Text label="From" placeholder={set.first_day} {...field("from")} />
      <Text label="To" placeholder={set.last_day} {...field("to")} />
      <Tick label="Pasteurization" {...field("pasteurization")} />
      <Tick label="NaN handling" {...field("nan_handling")} />
      <details className={styles.meanings}>
        <summary>What these settings mean</summary>
        <dl>
          {MEANINGS.map(([name, meaning]) => (
            <div key={name}>
              <dt>{name}.</dt> <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
      </details>
    </div>
  );
}

/** The present value is always among them, even if an earlier try or another set brought it. */
const choices = (values: string[]) =>
  [...new Set(values)].map(
    (value) => [value, capitalised(value.toLowerCase().replace(/^top(?=\d)/, "top "))] as const,
  );
