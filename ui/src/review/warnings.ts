import type { EditView } from "../backend";

/** What to weigh before deciding: why the edit came back, and what the checks found. */
export const warningsOf = ({ attention, findings }: EditView): string[] =>
  [...(attention ? [attention] : []), ...findings].map(({ message }) => message);
