// Light, dark or system. The style sheet only ever sees light or dark.

import { useSyncExternalStore } from "react";
import { backend, type Theme } from "../backend";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const listeners = new Set<() => void>();
let chosen: Theme = "system";

function show(theme: Theme) {
  chosen = theme;
  const system = systemIsDark.matches ? "dark" : "light";
  document.documentElement.dataset.theme = theme === "system" ? system : theme;
  for (const listener of listeners) listener();
}

export async function loadTheme() {
  systemIsDark.addEventListener("change", () => show(chosen));
  show(await backend.theme());
}

export async function chooseTheme(theme: Theme) {
  show(theme);
  await backend.setTheme(theme);
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const useTheme = () => useSyncExternalStore(subscribe, () => chosen);
