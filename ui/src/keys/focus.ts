// Keeps the keyboard's place when the control that has the focus is removed or disabled.

/** Marks a part of the page that holds the focus for want of a control. */
const HOLDS = "data-holds-focus";

export const isFocusOnNoControl = () => document.activeElement?.matches(`body, [${HOLDS}]`) ?? true;

/** Tab goes on from the top of `part`. It is never a control, which a second Enter would press. */
export function restFocusOn(part: HTMLElement | null) {
  if (!part) return;
  if (!part.hasAttribute("tabindex")) {
    part.tabIndex = -1;
    part.setAttribute(HOLDS, "");
    const release = () => {
      // The window has lost the focus, and will bring it back here.
      if (document.activeElement === part) return;
      part.removeAttribute("tabindex");
      part.removeAttribute(HOLDS);
      part.removeEventListener("blur", release);
    };
    part.addEventListener("blur", release);
  }
  part.focus({ preventScroll: true });
}

/** An empty box may be hidden, and then loses the focus too. */
const isUsable = (element: Element) =>
  element.isConnected && !element.matches(":disabled, div:empty");

/** Watches the page until the function that it returns is called. */
export function keepFocus() {
  /** What had the focus last, then each element around it. */
  let trail: HTMLElement[] = [];
  /** A control that is disabled while its action runs gets the focus back afterwards. */
  let waiting: HTMLElement | undefined;

  function mend() {
    const [last] = trail;
    if (waiting && isUsable(waiting)) return waiting.focus({ preventScroll: true });
    if (!last || isUsable(last)) return;
    const dialog = [...document.querySelectorAll<HTMLElement>("dialog[open]")].at(-1);
    const isNear = (part: HTMLElement) =>
      isUsable(part) && (dialog?.contains(part) ?? part.closest("main, aside, section, footer"));
    const comesBack = last.isConnected ? last : waiting;
    restFocusOn(trail.find(isNear) ?? dialog ?? document.querySelector("main"));
    waiting = comesBack;
  }

  function follow(event: Event) {
    const path = event.type === "focusin" ? event.composedPath() : [];
    trail = path.filter((part) => part instanceof HTMLElement);
    waiting = undefined;
  }

  const changes = new MutationObserver(mend);
  changes.observe(document.body, { subtree: true, childList: true, attributeFilter: ["disabled"] });
  document.addEventListener("focusin", follow);
  document.addEventListener("pointerdown", follow);
  return () => {
    changes.disconnect();
    document.removeEventListener("focusin", follow);
    document.removeEventListener("pointerdown", follow);
  };
}
