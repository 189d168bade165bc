// The one door to Rust: no other module imports Tauri or the generated bindings.

import { convertFileSrc } from "@tauri-apps/api/core";
import {
  type Dragged,
  events,
  type FieldsRead,
  type FilesRead,
  type PictureRequest,
  type Problem,
  type SyncProgressed,
} from "../bindings";

export type * from "../bindings";
export { commands as backend } from "../bindings";

/** Calls back whenever any process changes the ledger or the replica. Returns how to stop. */
export const onChanged = (listener: () => void) => stopper(events.changed.listen(listener));

export const onSyncProgress = (listener: (progress: SyncProgressed) => void) =>
  stopper(events.syncProgressed.listen((event) => listener(event.payload)));

export const onFieldsRead = (listener: (progress: FieldsRead) => void) =>
  stopper(events.fieldsRead.listen((event) => listener(event.payload)));

export const onFilesRead = (listener: (progress: FilesRead) => void) =>
  stopper(events.filesRead.listen((event) => listener(event.payload)));

export const onDragged = (listener: (news: Dragged) => void) =>
  stopper(events.dragged.listen((event) => listener(event.payload)));

export const onDownloaded = (listener: (percent: number) => void) =>
  stopper(events.downloaded.listen((event) => listener(event.payload.percent)));

export const onScreenRequested = (listener: () => void) => stopper(events.screenRequested.listen(listener));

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
