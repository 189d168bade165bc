import { useQuery } from "@tanstack/react-query";
import { ChevronRight, Users } from "lucide-react";
import type { ProblemCode, State, Status } from "../backend";
import { placesQuery } from "../backend/queries";
import { Delivery } from "../delivery/Delivery";
import { Reminders } from "../delivery/Reminders";
import { StateMark } from "../review/StateMark";
import type { ViewId } from "../review/views";
import { useNavigate } from "../shell/routes";
import { Button } from "../ui/Button";
import { Fact, Facts, Quiet } from "../ui/Facts";
import { exactTime, number, size } from "../ui/format";
import { Mark } from "../ui/Mark";
import { Notice, ProblemNotice } from "../ui/Notice";
import { Page, Section } from "../ui/Page";
import { Path } from "../ui/Path";
import { Screen } from "../ui/Screen";
import { Time } from "../ui/Time";
import { Headline, HealthIcon, LOOKS, SyncButton } from "./HealthParts";
import { type Health, progressText } from "./health";
import styles from "./StatusScreen.module.css";
import { useSync } from "./Sync";

const TALLY: [State, ViewId, string][] = [
  ["proposed", "proposed", "Waiting for you to approve or reject"],
  ["conflict", "conflict", "Someone else has changed the same cell"],
  ["approved", "approved", "Not yet in the team’s database"],
  ["landed", "landed", "Now in the team’s database"],
  ["rejected", "rejected", "Turned down by a person"],
  ["superseded", "all", "Replaced by a newer proposal"],
  ["discarded", "all", "Approved, then set aside"],
];

const ABOUT_A_KEY: ProblemCode[] = [
  "host_key_changed",
  "host_key_unknown",
  "key_refused",
  "key_unusable",
  "keychain_closed",
  "keychain_failed",
  "keygen_failed",
  "no_keychain",
];

export function StatusScreen({ status }: { status: Status }) {
  const navigate = useNavigate();
  const { health, outcome, warnings, repair } = useSync();
  const { replica } = status;
  const places = useQuery(placesQuery).data;
  const progress = health.kind === "syncing" ? health.progress : null;
  return (
    <Screen
      title="Status"
      about="Your copy of the database, and your edits"
      tools={<Delivery status={status} />}
    >
      <Page>
        <section className={styles.hero}>
          <div className={styles.badge} data-tone={LOOKS[health.kind].tone}>
            <HealthIcon health={health} size={20} />
          </div>
          <div className={styles.words}>
            <h2>
              <Headline health={health} />
            </h2>
            <p>{(!("problem" in health) && outcome) || meaning(health, status)}</p>
          </div>
          <SyncButton />
          {progress?.total ? (
            <progress aria-label="Sync progress" value={progress.done} max={progress.total} />
          ) : null}
        </section>

        <Reminders status={status} />
        {"problem" in health && (
          <ProblemNotice
            problem={health.problem}
            action={
              <Button
                small
                onPress={() =>
                  navigate({
                    screen: "settings",
                    pane: ABOUT_A_KEY.includes(health.problem.code) ? "login" : "database",
                  })
                }
              >
                Open Settings
              </Button>
            }
          />
        )}
        {health.kind === "no_origin" && (
          <Notice
            tone="accent"
            title="Tell Alpha Desk where your team’s database is"
            action={
              <Button small onPress={() => navigate({ screen: "settings", pane: "database" })}>
                Choose it
              </Button>
            }
          />
        )}
        {[...new Set([...status.warnings, ...warnings])].map((warning) => (
          <Notice key={warning} tone="warn" title={warning} />
        ))}

        <Section
          title="The database"
          tools={
            replica.bytes !== null &&
            status.origin && (
              <Button
                small
                look="quiet"
                disabled={status.syncing || health.kind === "syncing"}
                title="Check the whole of this computer’s copy, and download any damaged part again"
                onPress={repair}
              >
                Check and repair
              </Button>
            )
          }
        >
          <Facts>
            <Fact label="Team’s database">
              {status.origin ? <Path path={status.origin} /> : "Not chosen yet"}
              <p>
                <Quiet>Everybody shares it. The manual calls it the origin.</Quiet>
              </p>
            </Fact>
            <Fact label="Your copy">
              <Path path={replica.path} />
              <p>
                <Quiet>You and your assistants read it. The manual calls it the replica.</Quiet>
              </p>
            </Fact>
            <Fact label="Last synced">
              {replica.synced_at ? (
                <>
                  <Time at={replica.synced_at} /> <Quiet>· {exactTime(replica.synced_at)}</Quiet>
                </>
              ) : (
                <Quiet>Never</Quiet>
              )}
            </Fact>
            <Fact label="Size">
              {replica.bytes === null ? <Quiet>There is no copy yet</Quiet> : size(replica.bytes)}
            </Fact>
            <Fact label="Settings">{places && <Path path={places.settings_file} />}</Fact>
          </Facts>
        </Section>

        <Section title="Edits">
          {TALLY.map(([state, view, about]) => (
            <button
              key={state}
              type="button"
              className={styles.state}
              onClick={() => navigate({ screen: "review", view })}
            >
              <StateMark state={state} />
              <Quiet>{about}</Quiet>
              <strong data-zero={status.edits[state] === 0 || undefined}>
                {number(status.edits[state])}
              </strong>
              <ChevronRight size={14} />
            </button>
          ))}
          {status.team && (
            <button
              type="button"
              className={styles.state}
              onClick={() => navigate({ screen: "hand-overs" })}
            >
              <Mark word="Sent" tone="quiet" icon={Users} />
              <Quiet>Offered to colleagues, or in their hands</Quiet>
              <strong data-zero={status.edits.offered === 0 || undefined}>
                {number(status.edits.offered)}
              </strong>
              <ChevronRight size={14} />
            </button>
          )}
        </Section>
      </Page>
    </Screen>
  );
}

function meaning(health: Health, { replica }: Status): string {
  switch (health.kind) {
    case "syncing":
      return progressText(health.progress);
    case "syncing_elsewhere":
      return "Alpha Desk or an assistant started this sync. This screen updates when it ends.";
    case "no_origin":
      return "Alpha Desk works on a copy of your team’s database, which it keeps up to date.";
    case "origin_changed":
      return "Your assistants still read the old database. Each answer tells them so.";
    case "failed":
      return replica.bytes === null
        ? "This computer has no copy of the database yet, so assistants cannot look anything up."
        : "This computer’s copy of the database is unharmed, and assistants can still read it.";
    case "never_synced":
      return "Press Sync now to copy the team’s database to this computer, where assistants can read it.";
    case "stale":
      return "The team’s database may have changed since then. Alpha Desk will sync before it next answers an assistant.";
    case "fresh":
      return "A sync brings this computer’s copy of the team’s database up to date. It fetches only what has changed.";
  }
}
