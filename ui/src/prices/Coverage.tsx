import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { backend, type PriceSet, type PriceVersion } from "../backend";
import { LineChart, type Series } from "../charts/LineChart";
import { number } from "../ui/format";
import { Loaded } from "../ui/Page";

/** How many symbols have a close on each day, with the sealed days apart. */
export function Coverage({ set, version }: { set: PriceSet; version: PriceVersion }) {
  const coverage = useQuery({
    queryKey: ["prices", "coverage", set.name, version.id],
    queryFn: () => backend.priceCoverage(set.name, version.id),
  });
  const series = useMemo(() => {
    const part = (name: string, colour: number, isSealed: boolean): Series => {
      const days = (coverage.data ?? []).filter(
        ([date]) => (set.seal !== null && date > set.seal) === isSealed,
      );
      const [dates, values] = [days.map(([date]) => date), days.map(([, closes]) => closes)];
      return { name, colour, dates, values, filled: true };
    };
    return [part("Not sealed", 0, false), part("Sealed", 4, true)].filter(
      (one) => one.dates.length > 0,
    );
  }, [coverage.data, set.seal]);
  return (
    <Loaded query={coverage} what="the coverage" inline>
      {() => (
        <LineChart
          title="Symbols that have a price each day"
          series={series}
          format={number}
          height={150}
        />
      )}
    </Loaded>
  );
}
