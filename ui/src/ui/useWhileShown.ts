import { useEffect, useRef } from "react";

/** `act`, but only while the component is on screen, so that a late reply cannot close what came next. */
export function useWhileShown<Args extends unknown[]>(act: (...args: Args) => void) {
  const isShown = useRef(true);
  useEffect(() => {
    isShown.current = true;
    return () => {
      isShown.current = false;
    };
  }, []);
  return (...args: Args) => {
    if (isShown.current) act(...args);
  };
}
