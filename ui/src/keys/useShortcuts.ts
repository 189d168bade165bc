import { useEffect, useEffectEvent } from "react";
import { type Focus, type ShortcutId, shortcutFor } from "./shortcuts";

type Handlers = Partial<Record<ShortcutId, (event: KeyboardEvent) => void>>;

/** Runs these handlers for their shortcuts while the component is on screen. */
export function useShortcuts(handlers: Handlers) {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const id = shortcutFor(event, focusOf(event.target));
    const handler = id && handlers[id];
    if (!handler) return;
    event.preventDefault();
    handler(event);
  });
  useEffect(() => {
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  }, []);
}

function focusOf(target: EventTarget | null): Focus {
  if (!(target instanceof Element)) return "free";
  if (
    target.matches("input:not([type=checkbox], [type=radio]), textarea, select") ||
    document.querySelector("dialog[open]")
  )
    return "typing";
  return target.matches("body, [role=listbox]") ? "free" : "control";
}
