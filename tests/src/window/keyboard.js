// Follows the focus, for keyboard.rs. It is put into the page once.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const describe = (element) => element.outerHTML.slice(0, 160);
const topDialog = () => all("dialog[open]").at(-1);

const CONTROLS = "a[href], button, input, select, textarea, summary, [tabindex], .cm-content";
/** These hold the focus themselves, and move a cursor over their parts. */
const COMPOSITES = "[role=listbox], [role=grid]";

const isShown = (element) =>
  element.getClientRects().length > 0 &&
  getComputedStyle(element).visibility === "visible" &&
  !element.closest("details:not([open]) > :not(summary)");

/** Tab stops at one radio button of a group, and the arrows reach the others. */
const tabStops = () =>
  all(CONTROLS, topDialog()).filter(
    (one) => isShown(one) && !one.matches(":disabled, [tabindex='-1'], [type=radio]:not(:checked)"),
  );

function showsFocus(element) {
  const { outlineStyle, outlineWidth, boxShadow } = getComputedStyle(element);
  const hasRing = (outlineStyle !== "none" && outlineWidth !== "0px") || boxShadow !== "none";
  return hasRing || element.matches(":read-write, [aria-activedescendant], [role=grid]");
}

function takesOnlyClicks(element) {
  const props = element[Object.keys(element).find((key) => key.startsWith("__reactProps"))];
  const hasKeys = element.closest(`${CONTROLS}, ${COMPOSITES}`) ?? element.querySelector(CONTROLS);
  // A chart's marks repeat the rows of a table.
  return props?.onClick && !hasKeys && !element.closest("svg");
}

let outsideDialogs = document.activeElement;
addEventListener("focusin", ({ target }) => {
  if (!target.closest("dialog")) outsideDialogs = target;
});

let walk;
addEventListener(
  "keyup",
  () => walk?.seen.set(document.activeElement, showsFocus(document.activeElement)),
  true,
);

let hasHit;

window.keyboard = {
  isLost: () =>
    document.activeElement === document.body ||
    !(topDialog() ?? document.body).contains(document.activeElement),

  /** A screen that has just loaded may take the focus. The next key is then kept from it. */
  aimAt(control) {
    hasHit = false;
    const check = (event) => {
      hasHit = event.target === control;
      if (hasHit) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    addEventListener("keydown", check, { capture: true, once: true });
  },

  hasHit: () => hasHit,

  opener: () => (topDialog() && outsideDialogs.isConnected ? outsideDialogs : null),

  /** How many presses of Tab lead to `target`, as far as the order of the page tells. */
  distanceTo(target) {
    const isAfter = (one, other) =>
      other.compareDocumentPosition(one) & Node.DOCUMENT_POSITION_FOLLOWING;
    const from = document.activeElement;
    const between = (first, last) =>
      tabStops().filter((one) => isAfter(one, first) && isAfter(last, one)).length + 1;
    return target === from
      ? 0
      : isAfter(target, from)
        ? between(from, target)
        : -between(target, from);
  },

  /** Returns the number of stops. */
  beginWalk() {
    const scrolled = all("*").map((one) => [one, one.scrollLeft, one.scrollTop]);
    walk = { from: document.activeElement, stops: tabStops(), seen: new Map(), scrolled };
    return walk.stops.length;
  },

  unreached: () => walk.stops.filter((one) => !walk.seen.has(one) && tabStops().includes(one)),

  endWalk() {
    const faults = [
      ...this.unreached().map((one) => `Tab does not reach: ${describe(one)}`),
      ...walk.stops
        .filter((one) => walk.seen.get(one) === false)
        .map((one) => `the focus does not show: ${describe(one)}`),
      ...all("*", topDialog())
        .filter(takesOnlyClicks)
        .map((one) => `no key operates: ${describe(one)}`),
    ];
    walk.from.focus();
    if (document.activeElement !== walk.from) {
      walk.from.tabIndex = -1;
      walk.from.focus();
    }
    for (const [one, left, top] of walk.scrolled) one.scrollTo(left, top);
    walk = undefined;
    return faults;
  },
};
