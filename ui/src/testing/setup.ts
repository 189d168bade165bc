// Runs before each file of component tests: it adds what jsdom lacks, and tidies up after each test.

import { cleanup, configure } from "@testing-library/react";
import { afterEach } from "vitest";
import { resetBackend } from "../backend/fake";
import { keepFresh, queryClient } from "../backend/queries";

// Only a test that is going to fail waits this long. No styles are loaded, so nothing is hidden by
// one, and checking for that is most of what a query costs.
configure({ asyncUtilTimeout: 20_000, defaultHidden: true });

Object.assign(globalThis, {
  IS_REACT_ACT_ENVIRONMENT: true,
  matchMedia: () => Object.assign(new EventTarget(), { matches: false }),
  ResizeObserver: class {
    observe() {}
    unobserve() {}
    disconnect() {}
  },
});

Object.assign(Element.prototype, { scrollIntoView() {}, scrollTo() {} });
Object.assign(Range.prototype, {
  getClientRects: () => [],
  getBoundingClientRect: () => document.body.getBoundingClientRect(),
});

// Nothing is laid out, and a list of no height would draw no entries.
Object.defineProperties(HTMLElement.prototype, {
  clientHeight: { value: 800, configurable: true },
  clientWidth: { value: 1280, configurable: true },
});

const openers = new WeakMap<HTMLDialogElement, Element | null>();
Object.assign(HTMLDialogElement.prototype, {
  showModal(this: HTMLDialogElement) {
    openers.set(this, document.activeElement);
    this.open = true;
    this.querySelector<HTMLElement>("input, textarea, select, button")?.focus();
  },
  close(this: HTMLDialogElement) {
    this.open = false;
    const opener = openers.get(this);
    if (opener instanceof HTMLElement) opener.focus();
  },
});

keepFresh();

afterEach(() => {
  cleanup();
  queryClient.clear();
  resetBackend();
});
