import { type ReactNode, useId, useLayoutEffect, useRef, useState } from "react";
import { Button } from "./Button";
import styles from "./Dialog.module.css";
import { Notice } from "./Notice";
import { Plain } from "./Plain";

type Props = {
  title: string;
  children: ReactNode;
  /** The first field or button takes the focus, so the safe choice goes first. */
  buttons: ReactNode;
  wide?: boolean;
  /** With it, what has been typed is work, which Escape asks about. */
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

/** A modal form, open for as long as it is rendered. Its title and buttons always stay in view. */
export function Dialog({ title, children, buttons, wide, onSubmit, onClose }: Props) {
  const ref = useModal();
  const titleId = useId();
  const typedIn = useRef(new Set<HTMLInputElement | HTMLTextAreaElement>());
  const [isAsking, setAsking] = useState(false);
  const leave = () => {
    const hasWork =
      onSubmit &&
      [...typedIn.current].some((field) => field.isConnected && field.value.trim() !== "");
    if (hasWork) setAsking(!isAsking);
    else onClose();
  };

  return (
    <dialog
      ref={ref}
      className={styles.dialog}
      data-wide={wide || undefined}
      aria-labelledby={titleId}
      onCancel={(event) => {
        event.preventDefault();
        leave();
      }}
      // The web view closes a dialog at a second Escape, whatever `onCancel` does.
      onKeyDown={(event) => {
        if (event.key !== "Escape") return;
        event.preventDefault();
        event.stopPropagation();
        leave();
      }}
    >
      <form
        onInput={({ target }) => {
          const isText =
            target instanceof HTMLTextAreaElement ||
            (target instanceof HTMLInputElement &&
              !target.matches("[type=checkbox], [type=radio]"));
          if (isText) typedIn.current.add(target);
          setAsking(false);
        }}
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit?.();
        }}
      >
        <h2 id={titleId} className={styles.title}>
          <Plain text={title} />
        </h2>
        <div className={styles.content}>{children}</div>
        <div className={styles.foot} data-buttons>
          {isAsking && (
            <div role="alert">
              <Notice
                tone="warn"
                title="Discard what you typed?"
                action={
                  <>
                    <Button small onPress={() => setAsking(false)}>
                      Keep it
                    </Button>
                    <Button small onPress={onClose}>
                      Discard
                    </Button>
                  </>
                }
              />
            </div>
          )}
          <div className={styles.buttons}>{buttons}</div>
        </div>
      </form>
    </dialog>
  );
}
