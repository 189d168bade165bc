// The one door to Rust: nothing outside this folder imports Tauri or the generated bindings.

import { convertFileSrc } from "@tauri-apps/api/core";
import {
  commands,
  type Dragged,
  events,
  type FieldsRead,
  type FilesRead,
  type PictureRequest,
  type PricesProgressed,
  type Problem,
  type SyncProgressed,
} from "../bindings";
import { changedBy, reporting } from "./effects";
import type { Change } from "./topics";

export type * from "../bindings";

type ChangeListener = (changes: readonly Change[]) => void;
const changeListeners: ChangeListener[] = [];

export const backend = reporting(commands, changedBy, (changes) => {
  for (const listener of changeListeners) listener(changes);
});

/** Calls back with what this window's commands, or any process, have changed, for the page's life. */
export function onChanged(listener: ChangeListener) {
  changeListeners.push(listener);
  void events.changed.listen((event) => listener(event.payload));
  void events.updateChecked.listen(() => listener(["update"]));
}

export const onSyncProgress = (listener: (progress: SyncProgressed) => void) =>
  stopper(events.syncProgressed.listen((event) => listener(event.payload)));

export const onFieldsRead = (listener: (progress: FieldsRead) => void) =>
  stopper(events.fieldsRead.listen((event) => listener(event.payload)));

export const onFilesRead = (listener: (progress: FilesRead) => void) =>
  stopper(events.filesRead.listen((event) => listener(event.payload)));

export const onPricesProgress = (listener: (progress: PricesProgressed) => void) =>
  stopper(events.pricesProgressed.listen((event) => listener(event.payload)));

export const onDragged = (listener: (news: Dragged) => void) =>
  stopper(events.dragged.listen((event) => listener(event.payload)));

export const onDownloaded = (listener: (percent: number) => void) =>
  stopper(events.downloaded.listen((event) => listener(event.payload.percent)));

export const onScreenRequested = (listener: () => void) =>
  stopper(events.screenRequested.listen(listener));

/** The web view remembers a picture by its address, so `version` must change when the file does. */
export const pictureUrl = (request: PictureRequest, version: string) =>
  `${convertFileSrc("", "picture")}?${new URLSearchParams({ of: JSON.stringify(request), version })}`;

/** Commands fail with a `Problem`; Tauri itself fails with a string. */
export function problemOf(error: unknown): Problem {
  if (typeof error === "object" && error !== null && "hint" in error) return error as Problem;
  const hint = "Try again. If it keeps happening, restart Alpha Desk";
  return { code: "unexpected", message: String(error), hint, refusal: false };
}

const stopper = (listening: Promise<() => void>) => () => void listening.then((stop) => stop());
