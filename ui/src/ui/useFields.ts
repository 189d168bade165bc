import { useState } from "react";

/** A form's values, and the props that tie an input to one of them. */
export function useFields<Values extends object>(first: Values) {
  const [values, setValues] = useState(first);
  const field = <Key extends keyof Values>(key: Key) => ({
    value: values[key],
    onChange: (value: Values[Key]) => setValues((others) => ({ ...others, [key]: value })),
  });
  return [values, field] as const;
}
