import type { Status } from "../backend";
import { useNavigate } from "../shell/routes";
import { number } from "../ui/format";
import { type Badge, Tab, Tabs } from "../ui/Tabs";
import { countIn, VIEWS, type ViewId } from "./views";

/** The lists that wait for a person stand out. */
const URGENT: Partial<Record<ViewId, Badge["tone"]>> = { proposed: "accent", conflict: "warn" };

type Props = { status: Status; current: ViewId | "hand-overs" };

export function ReviewTabs({ status, current }: Props) {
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
      {status.team && (
        <Tab
          label="Hand-overs"
          {...handOverBadge(status)}
          current={current === "hand-overs"}
          onPress={() => navigate({ screen: "hand-overs" })}
        />
      )}
    </Tabs>
  );
}

function badgeOf(view: ViewId, { edits, lost_values }: Status): Badge {
  if (view === "landed" && lost_values > 0)
    return { note: `${number(lost_values)} lost`, tone: "warn" };
  const total = countIn(VIEWS[view], edits);
  return total > 0 ? { note: number(total), tone: URGENT[view] } : {};
}

function handOverBadge({ team, edits }: Status): Badge {
  if (team?.offered_to_me) return { note: number(team.offered_to_me), tone: "accent" };
  return edits.offered > 0 ? { note: `${number(edits.offered)} sent` } : {};
}

/** All that waits for a person, in any of the lists. */
export function waitingBadge({ edits, lost_values, team }: Status): Badge {
  const troubled = edits.conflict + lost_values;
  const total = edits.proposed + troubled + (team?.offered_to_me ?? 0);
  return total > 0 ? { note: number(total), tone: troubled > 0 ? "warn" : "accent" } : {};
}
