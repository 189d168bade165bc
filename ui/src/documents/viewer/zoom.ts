// Zoom, in percent of a page's printed size.

export const PIXELS_PER_POINT = 96 / 72;

const STEPS = [25, 50, 75, 100, 125, 150, 200, 250, 300, 400];
/** A page that fills a wide window is harder to read, not easier. */
const LARGEST_FIT = 150;

export const zoomIn = (percent: number) => STEPS.find((step) => step > percent) ?? percent;

export const zoomOut = (percent: number) => STEPS.findLast((step) => step < percent) ?? percent;

/** In steps of five, so that resizing the window draws the page only now and then. */
export function fit(pixels: number, points: number): number {
  const percent = (100 * pixels) / (points * PIXELS_PER_POINT);
  return Math.max(5, Math.min(LARGEST_FIT, 5 * Math.floor(percent / 5)));
}
