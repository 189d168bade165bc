import { useEffect, useEffectEvent } from "react";
import { type Focus, type ShortcutId, shortcutFor } from "./shortcuts";

type Handlers = Partial<Record<ShortcutId, (event: KeyboardEvent) => void>>;

const FIELDS = "input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable]";

/** Runs these handlers for their shortcuts while the component is on screen, and no dialog is. */
export const useShortcuts = (handlers: Handlers) => useKeys(handlers, focusOf);

/** The same for a component in a dialog. */
export const useDialogShortcuts = (handlers: Handlers) =>
  useKeys(handlers, (target) => (target.matches(FIELDS) ? "typing" : "free"));

function useKeys(handlers: Handlers, focusOf: (target: Element) => Focus) {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const focus = event.target instanceof Element ? focusOf(event.target) : "free";
    const id = shortcutFor(event, focus, handlers);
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

function focusOf(target: Element): Focus {
  if (target.matches(FIELDS) || document.querySelector("dialog[open]")) return "typing";
  return target.matches("body, [data-holds-focus], [role=listbox]") ? "free" : "control";
}
