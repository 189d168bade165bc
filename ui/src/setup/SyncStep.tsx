import { useQuery } from "@tanstack/react-query";
import { backend } from "../backend";
import { oncePerVisit } from "../backend/queries";
import { useAction } from "../backend/useAction";
import { Reminders } from "../delivery/Reminders";
import { Bar } from "../runs/report/Funnel";
import { Headline, SyncButton } from "../sync/HealthParts";
import { progressText } from "../sync/health";
import { useSync } from "../sync/Sync";
import { Button } from "../ui/Button";
import { Checkups } from "../ui/Checkups";
import { Stack, Tick } from "../ui/Form";
import { size } from "../ui/format";
import { ProblemNotice } from "../ui/Notice";
import { Lead, Loaded, Section } from "../ui/Page";
import type { StepProps } from "./steps";

export function SyncStep({ status, next }: StepProps) {
  const { health } = useSync();
  const checks = useQuery({
    queryKey: ["origin-checks"],
    queryFn: backend.testOrigin,
    ...oncePerVisit,
  });
  const publish = useAction(backend.setPublishing);
  const { bytes } = status.replica;
  const progress = health.kind === "syncing" ? health.progress : null;
  const text =
    health.kind === "syncing"
      ? progressText(progress)
      : health.kind === "origin_changed"
        ? "You have chosen another database. A sync replaces this computer’s copy with a copy of that one."
        : bytes !== null
          ? `This computer’s copy is ${size(bytes)}. Later syncs fetch only what changed.`
          : "The first sync copies the whole database to this computer.";
  return (
    <>
      <Lead title={<Headline health={health} />} text={text}>
        {next && health.kind === "fresh" ? (
          <Button look="primary" onPress={next}>
            Continue
          </Button>
        ) : (
          <SyncButton />
        )}
      </Lead>
      {progress?.total ? (
        <Bar label="Sync progress" value={progress.done} most={progress.total} />
      ) : null}
      <Reminders status={status} />
      {health.kind === "failed" && <ProblemNotice problem={health.problem} />}
      <Section
        title="Checks of the team’s database"
        tools={
          <Button small disabled={checks.isFetching} onPress={checks.refetch}>
            Test again
          </Button>
        }
      >
        <Loaded inline query={checks} what="the team’s database">
          {(checks) => <Checkups checkups={checks} />}
        </Loaded>
      </Section>
      <Section title="Publishing (optional)">
        <Stack>
          <Tick
            label="Let me write approved edits to the team’s database from this computer. An assistant can never do this."
            value={status.publishing}
            onChange={publish.run}
          />
          {publish.problem && <ProblemNotice problem={publish.problem} />}
        </Stack>
      </Section>
    </>
  );
}
