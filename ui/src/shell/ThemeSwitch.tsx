import { type LucideIcon, Monitor, Moon, Sun } from "lucide-react";
import type { Theme } from "../backend";
import styles from "./ThemeSwitch.module.css";
import { chooseTheme, useTheme } from "./theme";

const THEMES: [Theme, string, LucideIcon][] = [
  ["light", "Light", Sun],
  ["dark", "Dark", Moon],
  ["system", "Same as the system", Monitor],
];

export function ThemeSwitch() {
  const current = useTheme();
  return (
    <fieldset className={styles.themes} aria-label="Theme">
      {THEMES.map(([theme, label, Icon]) => (
        <button
          key={theme}
          type="button"
          title={label}
          aria-label={label}
          aria-pressed={theme === current}
          onClick={() => chooseTheme(theme)}
        >
          <Icon size={14} />
        </button>
      ))}
    </fieldset>
  );
}
