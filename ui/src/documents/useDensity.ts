import { useSyncExternalStore } from "react";
import { useTextSize } from "../settings/TextSize";

/** The screen's pixels for each CSS pixel. It changes when the window moves to another screen. */
export function useDensity() {
  const density = useSyncExternalStore(subscribe, () => devicePixelRatio);
  // WebKit leaves its zoom out of that ratio, so larger text would blur the pictures.
  return useTextSize() === "normal" ? density : Math.max(density, 2);
}

function subscribe(onChange: () => void) {
  const stop = new AbortController();
  // A query tells only of leaving the density that it names, so each change needs a new one.
  function watch() {
    const query = matchMedia(`(-webkit-device-pixel-ratio: ${devicePixelRatio})`);
    query.addEventListener("change", changed, { once: true, signal: stop.signal });
  }
  function changed() {
    watch();
    onChange();
  }
  watch();
  return () => stop.abort();
}
