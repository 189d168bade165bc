import { number } from "../../ui/format";
import styles from "./Funnel.module.css";

export function Funnel({ stages }: { stages: [string, number][] }) {
  const most = stages[0]?.[1] ?? 0;
  return (
    <ul className={styles.funnel}>
      {stages.map(([name, count]) => (
        <li key={name}>
          {name}
          <strong>{number(count)}</strong>
          <Bar label={name} value={count} most={most} />
        </li>
      ))}
    </ul>
  );
}

export function Bar({ label, value, most }: { label: string; value: number; most: number }) {
  return (
    <progress className={styles.bar} aria-label={label} value={value} max={Math.max(most, 1)} />
  );
}
