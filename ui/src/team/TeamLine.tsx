// The team's part of the status line.

import { useQuery } from "@tanstack/react-query";
import { TriangleAlert, Users } from "lucide-react";
import type { Status, TeamStatus } from "../backend";
import { useNavigate } from "../shell/routes";
import { count, number } from "../ui/format";
import { Time } from "../ui/Time";
import { noticesQuery, placeQuery } from "./queries";
import styles from "./TeamLine.module.css";

const LOOK_EVERY_MS = 60 * 60_000;

export function TeamLine({ team }: { team: TeamStatus }) {
  const { reached_at, failure, unsent, offered_to_me } = team;
  const navigate = useNavigate();
  const notices = useQuery(noticesQuery).data?.length ?? 0;
  const news = [
    offered_to_me > 0 && `${count(offered_to_me, "edit")} offered to you`,
    notices > 0 && count(notices, "notice"),
  ].filter(Boolean);
  const Icon = failure ? TriangleAlert : Users;
  return (
    <>
      <button
        type="button"
        className={styles.contact}
        data-failed={failure ? "" : undefined}
        title={failure?.message ?? "Open Settings → Team"}
        onClick={() => navigate({ screen: "settings", pane: "team" })}
      >
        <Icon size={13} />
        <span>
          {failure ? "Team out of reach" : reached_at ? "Team reached " : "Team not reached yet"}
          {failure && reached_at && ", last reached "}
          {reached_at && <Time at={reached_at} />}
          {unsent > 0 && ` · ${number(unsent)} to send`}
        </span>
      </button>
      {news.length > 0 && (
        <button
          type="button"
          className={styles.news}
          onClick={() => navigate({ screen: "hand-overs" })}
        >
          {news.join(" · ")}
        </button>
      )}
    </>
  );
}

/** It looks beside an origin that syncs, once the window is up, and shows only what it finds. */
export function JoinOffer({ status: { origin, health } }: { status: Status }) {
  const navigate = useNavigate();
  const place = useQuery({
    ...placeQuery(origin),
    // A sync must not count as a reason to ask again, even after a failure.
    enabled: ({ state }) =>
      Date.now() - state.errorUpdatedAt > LOOK_EVERY_MS && ["fresh", "stale"].includes(health.kind),
    staleTime: LOOK_EVERY_MS,
    refetchInterval: LOOK_EVERY_MS,
  }).data;
  return (
    place?.has_record &&
    !place.is_declined && (
      <button
        type="button"
        className={styles.news}
        title="A colleague has created a team record beside your database"
        onClick={() => navigate({ screen: "settings", pane: "team" })}
      >
        <Users size={12} />
        Join your team
      </button>
    )
  );
}
