// The body of a function that lists what does not fit the window, in a dialog if one is open.

const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.documentElement;
const all = (selector) =>
  [scope, ...scope.querySelectorAll("*")].filter((one) => one.matches(selector));
const name = (one) =>
  `<${one.localName}> ${(one.ariaLabel ?? one.textContent).trim().slice(0, 60)}`;
const scrolls = (overflow) => overflow === "auto" || overflow === "scroll";
const isTooWide = (one) => one.scrollWidth > one.clientWidth + 1;

// A grid of cells is the one thing that is meant to scroll sideways.
const tooWide = all(":not([role=grid])").filter(
  (one) => isTooWide(one) && (one.matches("html, main") || scrolls(getComputedStyle(one).overflowY)),
);

/** Whether an ancestor's edge cuts it off, where no scrolling up or down would bring it back. */
function isCutOff(control) {
  const box = control.getBoundingClientRect();
  let mayScroll = false;
  for (let around = control.parentElement; around; around = around.parentElement) {
    const { overflowX, overflowY } = getComputedStyle(around);
    const edge = around.getBoundingClientRect();
    // A dialog's own buttons must need no scrolling at all.
    mayScroll ||= scrolls(overflowY) && !control.closest("[data-buttons]");
    const isBeside = box.left < edge.left - 1 || box.right > edge.right + 1;
    const isAboveOrBelow = box.top < edge.top - 1 || box.bottom > edge.bottom + 1;
    if (overflowX !== "visible" && isBeside) return true;
    if (overflowY !== "visible" && isAboveOrBelow && !mayScroll) return true;
    if (around === scope) return edge.bottom > innerHeight + 1 || edge.right > innerWidth + 1;
  }
  return false;
}

const controls = all("button, input, select, textarea, summary, a[href]").filter(
  (one) => one.getClientRects().length > 0 && !one.closest("[role=grid], .visually-hidden"),
);
const isSqueezed = (one) =>
  one.matches("button")
    ? isTooWide(one) && getComputedStyle(one).textOverflow !== "ellipsis"
    : one.matches("input[type=text], select") && one.offsetWidth < 40;

return [
  ...tooWide.map((one) => `scrolls sideways: ${name(one)}`),
  ...controls.filter(isCutOff).map((one) => `cut off: ${name(one)}`),
  ...controls.filter(isSqueezed).map((one) => `too narrow: ${name(one)}`),
];
