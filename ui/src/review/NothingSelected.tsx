// What the detail pane says when it has no edit to show: why, and what to do next.

import { CircleCheckBig, Inbox, SearchX, Users } from "lucide-react";
import type { Status } from "../backend";
import { useNavigate } from "../shell/routes";
import { NoDatabase } from "../sync/FromDatabase";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { count } from "../ui/format";
import { useNouns } from "../ui/useNouns";
import { NO_FILTER } from "./filters";
import { only } from "./list/selection";
import type { Queue } from "./list/useQueue";
import { countIn, VIEWS, type ViewId } from "./views";

const NONE: Record<Exclude<ViewId, "proposed" | "all">, [title: string, text: string]> = {
  conflict: [
    "No conflicts",
    "When a sync finds that someone else changed a value you are editing, you settle it here.",
  ],
  approved: [
    "No approved edits waiting",
    "The edits that you approve wait here until you publish them.",
  ],
  landed: [
    "Nothing has landed yet",
    "An edit has landed once it is published and a sync has found it in the team’s database.",
  ],
  rejected: ["No rejected edits", "Edits you reject are kept here, with your reason."],
};

type Props = { queue: Queue; view: ViewId; status: Status };

export function NothingSelected({ queue, view, status }: Props) {
  const navigate = useNavigate();
  const { listed, total, filtered, layout } = queue;
  const nouns = useNouns();
  const goTo = (target: ViewId, label: string) => (
    <Button onPress={() => navigate({ screen: "review", view: target })}>{label}</Button>
  );

  if (listed.length > 0) {
    const ids = new Set(listed.map(({ id }) => id));
    const first = layout.order.find((id) => ids.has(id)) ?? null;
    return (
      <Empty
        icon={VIEWS[view].icon}
        tone="accent"
        title={`${count(total, "edit")} in this list`}
        text="Select an edit to see what it changes."
      >
        <Button onPress={() => queue.select(only(first))}>Show the first</Button>
      </Empty>
    );
  }
  if (filtered) {
    const done = layout.order.length > 0;
    return (
      <Empty
        icon={SearchX}
        title={done ? "Nothing else matches this filter" : "Nothing matches this filter"}
        text={`The filter looks for your words in the values, and in the names of ${nouns.group}s, ${nouns.row}s, columns and assistants.`}
      >
        <Button onPress={() => queue.setFilter(NO_FILTER)}>Clear the filter</Button>
      </Empty>
    );
  }
  if (view !== "proposed" && view !== "all") {
    const [title, text] = NONE[view];
    const { proposed } = status.edits;
    return (
      <Empty icon={VIEWS[view].icon} title={title} text={text}>
        {proposed > 0 && goTo("proposed", `Review ${count(proposed, "edit")}`)}
      </Empty>
    );
  }
  if (status.team?.offered_to_me) {
    return (
      <Empty
        icon={Users}
        tone="accent"
        title={`${count(status.team.offered_to_me, "edit")} offered to you`}
        text="Take a colleague’s edits, and they appear here with their documents."
      >
        <Button onPress={() => navigate({ screen: "hand-overs" })}>Open Hand-overs</Button>
      </Empty>
    );
  }
  if (countIn(VIEWS.all, status.edits) > 0) {
    const { conflict, approved } = status.edits;
    const text =
      approved > 0
        ? `${count(approved, "approved edit")} can now be published.`
        : "New proposals appear here as your assistant makes them.";
    return (
      <Empty icon={CircleCheckBig} tone="good" title="All reviewed" text={text}>
        {conflict > 0
          ? goTo("conflict", `Settle ${count(conflict, "conflict")}`)
          : approved > 0 && (
              <Button onPress={() => navigate({ screen: "publish" })}>Go to Publish</Button>
            )}
      </Empty>
    );
  }
  if (status.replica.bytes === null) return <NoDatabase title="No proposals yet" />;
  const text = `Ask an assistant that is connected to Alpha Desk to research a ${nouns.row}. Its edits appear here as it makes them.`;
  return (
    <Empty icon={Inbox} title="No proposals yet" text={text}>
      {status.has_funds ? (
        <Button onPress={() => navigate({ screen: "providers" })}>Choose a provider</Button>
      ) : (
        <Button onPress={() => navigate({ screen: "tables" })}>Browse the tables</Button>
      )}
    </Empty>
  );
}
