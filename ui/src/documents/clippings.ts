// The picture for a place in a document, at each of the sizes that the app shows.

import { pictureUrl, type Sighting } from "../backend";
import { crop, heightOf, type Room, widthOf } from "./crop";

/** `zoom` is CSS pixels for each point. It gives way where the picture would pass `most` pixels. */
const SIZES = {
  large: { room: { width: 380, height: 84, lead: 0.5 }, zoom: 1.5, most: [760, 320] },
  small: { room: { width: 380, height: 28, lead: 0 }, zoom: 1.5, most: [720, 200] },
} satisfies Record<string, { room: Room; zoom: number; most: [number, number] }>;

export type ClippingSize = keyof typeof SIZES;

export function frameOf({ clipping }: Sighting, size: ClippingSize) {
  const { room, zoom, most } = SIZES[size];
  const area = crop(clipping, room);
  return { area, zoom: Math.min(zoom, most[0] / widthOf(area), most[1] / heightOf(area)) };
}

export const textOfPlace = ({ passage }: Sighting) =>
  passage.before + passage.found + passage.after;

export function urlOf(fund: number, seen: Sighting, size: ClippingSize, density: number) {
  const { area, zoom } = frameOf(seen, size);
  const request = { fund, file: seen.file, page: seen.clipping.page, area, scale: zoom * density };
  return pictureUrl(request, textOfPlace(seen));
}

const MOST_HELD = 32;
/** The web view keeps a picture for as long as something refers to it. */
const held = new Map<string, HTMLImageElement>();

export function preload(url: string) {
  const image = held.get(url) ?? Object.assign(new Image(), { src: url });
  held.delete(url);
  held.set(url, image);
  for (const oldest of [...held.keys()].slice(0, -MOST_HELD)) held.delete(oldest);
}
