import { type LucideIcon, Monitor, Moon, Sun } from "lucide-react";
import type { Theme } from "../backend";
import styles from "./ThemeSwitch.module.css";
import { chooseTheme, useTheme } from "./theme";
import { useMedia } from "./useMedia";

type Choice = [Theme, string, LucideIcon];

const LIGHT: Choice = ["light", "Light", Sun];
const THEMES: Choice[] = [LIGHT, ["dark", "Dark", Moon], ["system", "Same as the system", Monitor]];

export function ThemeSwitch() {
  const current = useTheme();
  const isLow = useMedia("(height < 500px)");
  const [next, name, NextIcon] = THEMES[THEMES.findIndex(([one]) => one === current) + 1] ?? LIGHT;
  // There is room for one button, which goes through the themes.
  if (isLow) {
    const label = `Change the theme to: ${name}`;
    return (
      <button
        type="button"
        className={styles.next}
        title={label}
        aria-label={label}
        onClick={() => chooseTheme(next)}
      >
        <NextIcon size={15} />
      </button>
    );
  }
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
