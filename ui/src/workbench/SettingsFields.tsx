import type { BacktestSet, Fill, SettingsForm } from "../backend";
import { Select, Text, Tick } from "../ui/Form";
import { capitalised } from "../ui/format";
import styles from "./SettingsFields.module.css";
import { FILLS } from "./words";

const SIZES = [3000, 2000, 1000, 500, 200, 100, 50];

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
      <Text
        label="Truncation"
        title="The most of the book that one stock may take, such as 0.08. With 0 there is no limit"
        inputMode="decimal"
        {...field("truncation")}
      />
      <Select label="Fill" options={Object.entries(FILLS) as [Fill, string][]} {...field("fill")} />
      <Text label="Cost, bps" inputMode="decimal" {...field("cost_bps")} />
      <Text label="From" placeholder={set.first_day} {...field("from")} />
      <Text label="To" placeholder={set.last_day} {...field("to")} />
      <Tick
        label="Pasteurization"
        title="Operators that compare stocks see only the universe"
        {...field("pasteurization")}
      />
      <Tick
        label="NaN handling"
        title="An empty window gives 0, and a stock with no value takes its group’s"
        {...field("nan_handling")}
      />
    </div>
  );
}

/** The present value is always among them, even if an earlier try or another set brought it. */
const choices = (values: string[]) =>
  [...new Set(values)].map(
    (value) => [value, capitalised(value.toLowerCase().replace(/^top(?=\d)/, "top "))] as const,
  );
