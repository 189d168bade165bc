// The picture for a place in a document, at each of the sizes that the app shows.

import { pictureUrl, type RowRef, type Sighting } from "../backend";
import { crop, heightOf, type Room, widthOf } from "./crop";

/** In CSS pixels: the room, and the most that a picture may take where its marks lie far apart. */
const SIZES = {
  large: { width: 596, height: 104, lead: 0.5, most: [760, 320] },
  small: { width: 540, height: 39, lead: 0, most: [720, 200] },
} satisfies Record<string, Room & { most: [number, number] }>;
/** Print of any size is shown about this many pixels high. */
const LINE_HEIGHT = 14;

export type ClippingSize = keyof typeof SIZES;

/** The area to draw, and the CSS pixels for each of its points. */
export function frameOf({ clipping }: Sighting, size: ClippingSize) {
  const { width, height, lead, most } = SIZES[size];
  const zoom = Math.min(2, LINE_HEIGHT / heightOf(clipping.value[0] ?? clipping.area));
  const area = crop(clipping, { width: width / zoom, height: height / zoom, lead });
  return { area, zoom: Math.min(zoom, most[0] / widthOf(area), most[1] / heightOf(area)) };
}

export const textOfPlace = ({ passage }: Sighting) =>
  passage.before + passage.found + passage.after;

export function urlOf(row: RowRef, seen: Sighting, size: ClippingSize, density: number) {
  const { area, zoom } = frameOf(seen, size);
  const request = { row, file: seen.file, page: seen.clipping.page, area, scale: zoom * density };
  return pictureUrl(request, textOfPlace(seen));
}

const MOST_HELD = 32;
/** The web view keeps a picture for as long as something refers to it. */
const held = new Map<string, HTMLImageElement>();

/** Resolves once the picture has arrived, or has failed. */
export async function preload(url: string) {
  const image = held.get(url) ?? Object.assign(new Image(), { src: url });
  held.delete(url);
  held.set(url, image);
  for (const oldest of [...held.keys()].slice(0, -MOST_HELD)) held.delete(oldest);
  await image.decode().catch(() => {});
}
