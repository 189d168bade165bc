import type { EditView } from "../backend";
import { Button } from "../ui/Button";
import { count } from "../ui/format";
import { Notice } from "../ui/Notice";

export const isLost = (edit: EditView) => edit.attention?.code === "undone_at_origin";

type Props = { lost: EditView[]; onSelect: () => void };

/** Leads to the published values that the origin has lost, so that they can be decided together. */
export function LostValues({ lost, onSelect }: Props) {
  return (
    <Notice
      tone="warn"
      title={`The database no longer has ${count(lost.length, "published value")}`}
      detail="Approve a value to publish it again, or reject it to accept what the database has now."
      action={<Button onPress={onSelect}>{lost.length > 1 ? "Select them all" : "Show it"}</Button>}
    />
  );
}
