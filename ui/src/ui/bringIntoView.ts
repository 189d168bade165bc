/** A ref that scrolls its element into view as it appears. */
export const bringIntoView = (element: HTMLElement | null) => {
  element?.scrollIntoView({ block: "nearest" });
};
