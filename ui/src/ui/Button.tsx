import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import { ariaKeys, keyLabel, type ShortcutId } from "../keys/shortcuts";
import styles from "./Button.module.css";

type Props = Omit<ComponentProps<"button">, "onClick" | "className"> & {
  look?: "primary" | "plain" | "quiet";
  small?: boolean;
  icon?: LucideIcon;
  /** Shows that shortcut's key on the button. */
  shortcut?: ShortcutId;
  onPress?: () => void;
};

export function Button(props: Props) {
  const { look = "plain", small, icon: Icon, shortcut, onPress, children, ...rest } = props;
  return (
    <button
      type="button"
      className={styles.button}
      data-look={look}
      data-small={small || undefined}
      aria-keyshortcuts={shortcut && ariaKeys(shortcut)}
      // The second half of a double click, or a held key, would act on whatever comes next.
      onClick={(event) => event.detail <= 1 && onPress?.()}
      onKeyDown={(event) => event.repeat && event.key === "Enter" && event.preventDefault()}
      {...rest}
    >
      {Icon && <Icon size={14} />}
      {children}
      {shortcut && <span className={styles.key} data-key={keyLabel(shortcut)} aria-hidden />}
    </button>
  );
}
