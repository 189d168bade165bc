import { type KeyboardEvent, useId, useState } from "react";
import type { RuleName, ValueField } from "../backend";
import { Lines, Select, Text } from "../ui/Form";

export const isLong = (rule: RuleName | null) => rule === "notes" || rule === "response";

type Props = {
  label: string;
  /** Without it, nothing is offered. */
  field: ValueField | null | undefined;
  lines: number;
  autoFocus?: boolean;
  value: string;
  onChange: (value: string) => void;
};

/** The input that suits a column: a list to choose from, a line with suggestions, or several lines. */
export function ValueInput({ field, lines, ...input }: Props) {
  const suggestions = useId();
  const [initial] = useState(input.value);
  const options = field?.options.map(({ value, label }) => [value, label] as const) ?? [];
  if (field?.is_choice) {
    const isOffered = input.value === "" || options.some(([value]) => value === input.value);
    const present = isOffered ? [] : [[input.value, input.value] as const];
    return <Select {...input} options={[["", "(empty)"], ...present, ...options]} />;
  }
  if (lines > 1) return <Lines {...input} rows={lines} />;

  // A held key would otherwise type itself over the value.
  const ignoreHeldKey = (event: KeyboardEvent) =>
    event.repeat && input.value === initial && event.key.length === 1 && event.preventDefault();
  return (
    <>
      <Text
        {...input}
        list={suggestions}
        onFocus={({ target }) => target.select()}
        onKeyDown={ignoreHeldKey}
      />
      <datalist id={suggestions}>
        {options.map(([value]) => (
          <option key={value} value={value} />
        ))}
      </datalist>
    </>
  );
}
