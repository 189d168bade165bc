// A form's values, kept while the person visits another screen.

import { useEffect, useState } from "react";

/** By the value's name. Its owner clears it once the form is sent or cancelled. */
export type Kept = Map<string, unknown>;

/** `useState`, which starts from where it was left, if it has somewhere to be kept. */
export function useKept<Value>(kept: Kept | undefined, name: string, first: Value) {
  const state = useState(kept?.has(name) ? (kept.get(name) as Value) : first);
  const [value] = state;
  useEffect(() => void kept?.set(name, value), [kept, name, value]);
  return state;
}
