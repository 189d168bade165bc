import { type ReactNode, useId, useLayoutEffect, useRef } from "react";
import styles from "./Dialog.module.css";
import { Plain } from "./Plain";

type Props = {
  title: string;
  children: ReactNode;
  /** The first field or button takes the focus, so the safe choice goes first. */
  buttons: ReactNode;
  wide?: boolean;
  onSubmit?: () => void;
  onClose: () => void;
};

/** The ref for a `dialog` that is modal for as long as it is rendered. */
export function useModal() {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return ref;
}

/** A modal form, open for as long as it is rendered. */
export function Dialog({ title, children, buttons, wide, onSubmit, onClose }: Props) {
  const ref = useModal();
  const titleId = useId();

  return (
    <dialog
      ref={ref}
      className={styles.dialog}
      data-wide={wide || undefined}
      aria-labelledby={titleId}
      onCancel={onClose}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit?.();
        }}
      >
        <h2 id={titleId}>
          <Plain text={title} />
        </h2>
        {children}
        <div className={styles.buttons}>{buttons}</div>
      </form>
    </dialog>
  );
}
