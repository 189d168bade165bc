import { type Kept, useKept } from "./useKept";

/** A form's values, and the props that tie an input to one of them. */
export function useFields<Values extends object>(first: Values, kept?: Kept) {
  const [values, setValues] = useKept(kept, "fields", first);
  const field = <Key extends keyof Values>(key: Key) => ({
    value: values[key],
    onChange: (value: Values[Key]) => setValues((others) => ({ ...others, [key]: value })),
  });
  return [values, field] as const;
}
