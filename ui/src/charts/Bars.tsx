import { Plain } from "../ui/Plain";
import styles from "./Bars.module.css";

export type Bar = { label: string; value: number | null };

type Props = {
  title: string;
  about: string;
  bars: readonly Bar[];
  format: (value: number | null) => string;
};

/** A table of signed figures, each with a bar that runs left or right from 0. */
export function Bars({ title, about, bars, format }: Props) {
  const values = bars.map(({ value }) => value ?? 0);
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const share = (length: number) => `${(100 * length) / (high - low || 1)}%`;
  return (
    <table className={styles.bars}>
      <caption>
        <strong>{title}</strong>
        <span>{about}</span>
      </caption>
      <tbody>
        {bars.map(({ label, value }, i) => {
          const length = value ?? 0;
          return (
            <tr key={i}>
              <th scope="row" title={label}>
                <Plain text={label} />
              </th>
              <td className={styles.bar}>
                <svg aria-hidden="true" width="100%" height={22}>
                  <rect
                    data-tone={length < 0 ? "bad" : "accent"}
                    x={share(Math.min(length, 0) - low)}
                    y={5}
                    width={share(Math.abs(length))}
                    height={12}
                    rx={1.5}
                  />
                  <line x1={share(-low)} x2={share(-low)} y2={22} />
                </svg>
              </td>
              <td>{format(value)}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
