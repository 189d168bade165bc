import { useEffect, useReducer } from "react";
import { ago, exactTime } from "./format";

type Props = { at: string; as?: (at: string, now: number) => string };

/** A relative time that keeps itself current, with the exact one as its tooltip. */
export function Time({ at, as = ago }: Props) {
  const [, tick] = useReducer((ticks: number) => ticks + 1, 0);
  useEffect(() => {
    const timer = setInterval(tick, 15_000);
    return () => clearInterval(timer);
  }, []);
  return (
    <time dateTime={at} title={exactTime(at)}>
      {as(at, Date.now())}
    </time>
  );
}
