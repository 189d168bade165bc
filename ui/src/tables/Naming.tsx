// How a table's rows are named, grouped and recognised.

import type { RowSettings } from "../backend";
import { Fields, Row, Select, Stack, Text, Tick } from "../ui/Form";
import { Section } from "../ui/Page";
import styles from "./Naming.module.css";

type Props = {
  rows: RowSettings;
  names: string[];
  onChange: (changed: Partial<RowSettings>) => void;
};

export function Naming({ rows, names, onChange }: Props) {
  const column = (part: "label" | "title" | "group", none: string) => ({
    value: rows[part] ?? "",
    options: [["", none] as const, ...names.map((name) => [name, name] as const)],
    onChange: (name: string) => onChange({ [part]: name || null }),
  });
  return (
    <Section title="How its rows are shown">
      <Stack>
        <Fields>
          <Text label="Word for a row" value={rows.noun} onChange={(noun) => onChange({ noun })} />
          <Select label="Named by" {...column("label", "Its key")} />
          <Select label="Described by" {...column("title", "Nothing")} />
          <Select label="Grouped by" {...column("group", "Nothing")} />
        </Fields>
        <ColumnTicks
          legend="A deleted row’s key may later be given to a new row. To tell the two apart, also recognise a row by these columns"
          names={names.filter((name) => !rows.key.includes(name))}
          ticked={rows.identity}
          onChange={(identity) => onChange({ identity })}
        />
      </Stack>
    </Section>
  );
}

type TicksProps = {
  legend: string;
  names: string[];
  ticked: string[];
  onChange: (ticked: string[]) => void;
};

export function ColumnTicks({ legend, names, ticked, onChange }: TicksProps) {
  return (
    <fieldset className={styles.ticks}>
      <legend>{legend}:</legend>
      <Row>
        {names.map((name) => (
          <Tick
            key={name}
            label={name}
            value={ticked.includes(name)}
            onChange={(on) =>
              onChange(on ? [...ticked, name] : ticked.filter((one) => one !== name))
            }
          />
        ))}
      </Row>
    </fieldset>
  );
}
