import { TriangleAlert } from "lucide-react";
import type { EditView } from "../backend";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { count } from "../ui/format";
import { only, pick } from "./list/selection";
import type { Queue } from "./list/useQueue";

export const isLost = (edit: EditView) => edit.attention?.code === "undone_at_origin";

/** Leads to the published values that the origin has lost, so that they can be decided together. */
export function LostValues({ queue, lost }: { queue: Queue; lost: EditView[] }) {
  const ids = lost.map(({ id }) => id);
  return (
    <Empty
      icon={TriangleAlert}
      tone="accent"
      title={`The origin has lost ${count(ids.length, "published value")}`}
      text="Approve a value to publish it again, or reject it to accept what the origin has now."
    >
      <Button
        look="primary"
        onPress={() => queue.select(ids.length > 1 ? pick(only(null), ids) : only(ids[0] ?? null))}
      >
        {ids.length > 1 ? "Select them all" : "Show it"}
      </Button>
    </Empty>
  );
}
