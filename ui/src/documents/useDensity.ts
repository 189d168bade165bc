import { useSyncExternalStore } from "react";

/** The screen's pixels for each CSS pixel. It changes when the window moves to another screen. */
export const useDensity = () => useSyncExternalStore(subscribe, () => devicePixelRatio);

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
