// The frame of Help. It stands beside the screen, which stays as it was and can still be used.

import {
  type KeyboardEvent,
  lazy,
  type ReactNode,
  Suspense,
  useEffect,
  useLayoutEffect,
  useState,
} from "react";
import { isFocusOnNoControl } from "../keys/focus";
import { shortcutFor } from "../keys/shortcuts";
import { useModal } from "../ui/Dialog";
import { Loading } from "../ui/Page";
import styles from "./Help.module.css";
import type { HelpState } from "./useHelp";

const Reader = lazy(async () => ({ default: (await import("./Reader")).Reader }));

type Props = { help: HelpState; onShortcuts: () => void };

export function Help({ help, onShortcuts }: Props) {
  const [isWide, setWide] = useState(false);
  const [opener] = useState(document.activeElement);
  useEffect(
    () => () => {
      if (isFocusOnNoControl() && opener instanceof HTMLElement) opener.focus();
    },
    [opener],
  );

  function onKeyDown(event: KeyboardEvent) {
    // A letter that is pressed while reading must not decide an edit.
    const worksAnywhere = event.key === "?" || shortcutFor(event, "typing") !== undefined;
    if (!worksAnywhere) event.stopPropagation();
    if (event.key === "Escape") {
      event.preventDefault();
      help.close();
    }
  }

  const pane = (
    <aside
      className={styles.help}
      aria-label="Help"
      data-wide={isWide || undefined}
      onKeyDown={onKeyDown}
    >
      <Suspense fallback={<Loading what="the manual" />}>
        {help.visit && (
          <Reader {...{ help, isWide, onShortcuts }} visit={help.visit} onWide={setWide} />
        )}
      </Suspense>
    </aside>
  );
  return help.shown === "over-dialog" ? <Modal onClose={help.close}>{pane}</Modal> : pane;
}

function Modal({ onClose, children }: { onClose: () => void; children: ReactNode }) {
  const dialog = useModal();
  // The reader takes the focus, so it must wait until the dialog has noted where that was.
  const [isOpen, setOpen] = useState(false);
  useLayoutEffect(() => setOpen(true), []);
  return (
    <dialog ref={dialog} className={styles.modal} aria-label="Help" onCancel={onClose}>
      {isOpen && children}
    </dialog>
  );
}
