import type { Status } from "../backend";
import { useNavigate } from "../shell/routes";
import { number } from "../ui/format";
import { type Badge, Tab, Tabs } from "../ui/Tabs";
import { countIn, VIEWS, type ViewId } from "./views";

/** The lists that wait for a person stand out. */
const URGENT: Partial<Record<ViewId, Badge["tone"]>> = { proposed: "accent", conflict: "warn" };

export function ReviewTabs({ status, current }: { status: Status; current: ViewId }) {
  const navigate = useNavigate();
  return (
    <Tabs label="Lists of edits">
      {(Object.keys(VIEWS) as ViewId[]).map((view) => (
        <Tab
          key={view}
          label={VIEWS[view].title}
          {...badgeOf(view, status)}
          current={view === current}
          onPress={() => navigate({ screen: "review", view })}
        />
      ))}
    </Tabs>
  );
}

function badgeOf(view: ViewId, { edits, lost_values }: Status): Badge {
  if (view === "landed" && lost_values > 0)
    return { note: `${number(lost_values)} lost`, tone: "warn" };
  const total = countIn(VIEWS[view], edits);
  return total > 0 ? { note: number(total), tone: URGENT[view] } : {};
}

/** All that waits for a person, in any of the lists. */
export function waitingBadge({ edits, lost_values }: Status): Badge {
  const troubled = edits.conflict + lost_values;
  const total = edits.proposed + troubled;
  return total > 0 ? { note: number(total), tone: troubled > 0 ? "warn" : "accent" } : {};
}
