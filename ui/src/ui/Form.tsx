// Labelled inputs.

import type { ComponentProps, ReactNode } from "react";
import styles from "./Form.module.css";

/** Side by side, as far as there is room. */
export function Fields({ children }: { children: ReactNode }) {
  return <div className={styles.fields}>{children}</div>;
}

type Own<Value> = { label: string; value: Value; onChange: (value: Value) => void };
type Rest<Tag extends "input" | "textarea"> = Omit<ComponentProps<Tag>, "value" | "onChange">;

export function Text({ label, onChange, ...rest }: Own<string> & Rest<"input">) {
  return (
    <label className={styles.field}>
      {label}
      <input
        type="text"
        spellCheck={false}
        onChange={(event) => onChange(event.target.value)}
        {...rest}
      />
    </label>
  );
}

export function Lines({ label, onChange, ...rest }: Own<string> & Rest<"textarea">) {
  return (
    <label className={styles.field}>
      {label}
      <textarea spellCheck={false} onChange={(event) => onChange(event.target.value)} {...rest} />
    </label>
  );
}

type SelectProps<Value> = Own<Value> & {
  options: readonly (readonly [Value, string])[];
  autoFocus?: boolean;
  /** Where what stands beside it says what it is for, only screen readers get the label. */
  hidesLabel?: boolean;
};

export function Select<Value extends string>({
  label,
  value,
  options,
  hidesLabel,
  onChange,
  ...rest
}: SelectProps<Value>) {
  return (
    <label className={styles.field}>
      {!hidesLabel && label}
      <select
        {...rest}
        aria-label={label}
        value={value}
        onChange={(event) => onChange(event.target.value as Value)}
      >
        {options.map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Tick({ label, value, onChange, ...rest }: Own<boolean> & Rest<"input">) {
  return (
    <label className={styles.tick}>
      <input
        type="checkbox"
        checked={value}
        onChange={(event) => onChange(event.target.checked)}
        {...rest}
      />
      {label}
    </label>
  );
}

export function Stack({ children }: { children: ReactNode }) {
  return <div className={styles.stack}>{children}</div>;
}

/** A stack that Enter submits. */
export function Form({ onSubmit, children }: { onSubmit: () => void; children: ReactNode }) {
  return (
    <form
      className={styles.stack}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      {children}
    </form>
  );
}

/** `atFoot` lines a button up with a labelled input. */
export function Row({ atFoot, children }: { atFoot?: boolean; children: ReactNode }) {
  return (
    <div className={styles.row} data-at-foot={atFoot || undefined}>
      {children}
    </div>
  );
}
