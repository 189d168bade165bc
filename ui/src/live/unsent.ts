import type { Kept } from "../ui/useKept";

/** The new live run that is being filled in. */
export const unsent: Kept = new Map();
