// Rust lays the charts out, so that an exported report shows the same ones.

import type { CandidateId, Chart } from "../../backend";
import { Quiet } from "../../ui/Facts";
import styles from "./Charts.module.css";

type Open = { onOpen?: (candidate: CandidateId) => void };

export function Charts({ charts, onOpen }: { charts: Chart[] } & Open) {
  return (
    <div className={styles.charts}>
      {charts.map((chart) => (
        <Figure key={chart.title} chart={chart} onOpen={onOpen} />
      ))}
    </div>
  );
}

export function Figure({
  chart: { title, legend, size, lines, dots, labels },
  onOpen,
}: { chart: Chart } & Open) {
  return (
    <figure className={styles.figure}>
      <figcaption>
        <strong>{title}</strong> <Quiet>{legend}</Quiet>
      </figcaption>
      <svg role="img" aria-label={title} viewBox={`0 0 ${size.join(" ")}`}>
        {lines.map(({ role, points }, i) => (
          <polyline key={i} data-role={role} points={points} />
        ))}
        {dots.map(({ candidate_id, at: [x, y], survives, title }) => (
          // biome-ignore lint/a11y/noStaticElementInteractions: the table opens the same from the keyboard
          <circle
            key={candidate_id}
            cx={x ?? 0}
            cy={y ?? 0}
            r={3}
            data-survives={survives}
            onClick={() => onOpen?.(candidate_id)}
          >
            <title>{title}</title>
          </circle>
        ))}
        {labels.map(({ text, at, anchor, upright }, i) => (
          <text
            key={i}
            data-anchor={anchor}
            transform={`translate(${at.join(" ")}) rotate(${upright ? -90 : 0})`}
          >
            {text}
          </text>
        ))}
      </svg>
    </figure>
  );
}
