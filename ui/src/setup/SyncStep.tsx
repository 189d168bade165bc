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
        ? "A sync replaces the copy with one of the database that is set now."
        : bytes !== null
          ? `The copy is ${size(bytes)}. Later syncs fetch only what changed.`
          : "The first sync copies the whole database.";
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
        title="What the origin needs"
        tools={
          <Button small disabled={checks.isFetching} onPress={checks.refetch}>
            Test again
          </Button>
        }
      >
        <Loaded inline query={checks} what="the origin">
          {(checks) => <Checkups checkups={checks} />}
        </Loaded>
      </Section>
      <Section title="Publishing (optional)">
        <Stack>
          <Tick
            label="Let me write approved edits to the origin from this computer. An assistant never can."
            value={status.publishing}
            onChange={publish.run}
          />
          {publish.problem && <ProblemNotice problem={publish.problem} />}
        </Stack>
      </Section>
    </>
  );
}
