import type { SearchFinalist } from "../backend";
import { Bars } from "../charts/Bars";
import { Link, Section } from "../ui/Page";
import { ratio } from "../workbench/words";
import styles from "./Signals.module.css";

/** A year with fewer measured days is marked as a part. */
const WHOLE_YEAR = 200;

type Props = { place: number; finalist: SearchFinalist; onOpen?: () => void };

export function Stability({ place, finalist: { stability, metrics }, onOpen }: Props) {
  const { years, windows, costs, sharpe_one_day_late } = stability;
  return (
    <Section
      title={`How finalist ${place} holds up`}
      tools={onOpen && <Link onPress={onOpen}>See its details</Link>}
    >
      <div className={styles.stability}>
        <Bars
          title="Across years"
          about="Its Sharpe, including the held-back days"
          bars={years.map(({ year, days, sharpe }) => ({
            label: days < WHOLE_YEAR ? `${year} (part)` : String(year),
            value: sharpe,
          }))}
          format={ratio}
        />
        <Bars
          title="With other windows"
          about={
            windows.length > 0
              ? "If it looked back fewer or more days"
              : "It has no number of days to vary"
          }
          bars={windows.map(({ scale, sharpe }) => ({
            label: scale === 1 ? "As found" : `× ${scale}`,
            value: sharpe,
          }))}
          format={ratio}
        />
        <Bars
          title="After costs"
          about="If each trade cost this much"
          bars={costs.map(({ cost_bps, sharpe }) => ({ label: `${cost_bps} bps`, value: sharpe }))}
          format={ratio}
        />
        <Bars
          title="With a delay"
          about="If each trade were made a day late"
          bars={[
            { label: "On time", value: metrics.sharpe },
            { label: "A day late", value: sharpe_one_day_late },
          ]}
          format={ratio}
        />
      </div>
    </Section>
  );
}
