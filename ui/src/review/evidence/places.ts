import type { EditView, Sighting } from "../../backend";

/** Where the documents print an edit's value. */
export const sightingOf = ({ evidence }: EditView): Sighting | null =>
  evidence?.result === "found" ? evidence : null;

/** The places that are shown beside an edit: its value's, and then that of the document's own. */
export const placesOf = (edit: EditView): Sighting[] =>
  [sightingOf(edit), edit.evidence?.otherwise].flatMap((seen) => seen ?? []);
