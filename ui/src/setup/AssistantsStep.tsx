import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { backend, type Registration } from "../backend";
import { useAction } from "../backend/useAction";
import { Button } from "../ui/Button";
import { CopyButton } from "../ui/CopyButton";
import { Row, Select, Stack } from "../ui/Form";
import { Mark } from "../ui/Mark";
import { Notice, ProblemNotice } from "../ui/Notice";
import { Lead, Loaded, Offer, Section } from "../ui/Page";
import { Path } from "../ui/Path";
import { AutoApproval } from "./AutoApproval";
import { ConnectDialog } from "./ConnectDialog";
import { isAwaited, lookOf } from "./clientLooks";
import type { StepProps } from "./steps";

export function AssistantsStep({ status, next }: StepProps) {
  // Other programs write these files, and nothing announces it.
  const clients = useQuery({
    queryKey: ["assistants"],
    queryFn: backend.assistants,
    refetchInterval: 1500,
    refetchIntervalInBackground: true,
  });
  const [chosen, choose] = useState<Registration[] | null>(null);
  const approval = useAction(backend.setAutoApproval);
  const found = clients.data?.filter((one) => one.found) ?? [];
  const fresh = found.filter((one) => one.state === "absent");
  const question =
    status.origin === null ? "List the method cards in alpha." : "List the tables in alpha.";
  return (
    <>
      <Lead
        title="Connect your assistants"
        text={`AI programs such as Claude and Codex can then read your data and propose edits. ${status.auto_approval ? "Their proposals are approved as they arrive." : "Only you can approve one."}`}
      >
        {fresh.length > 1 && (
          <Button look="primary" onPress={() => choose(fresh)}>
            Connect all {fresh.length}
          </Button>
        )}
        {next && (
          <Button look={found.some((one) => one.registered) ? "primary" : "plain"} onPress={next}>
            Finish
          </Button>
        )}
      </Lead>
      <Loaded inline query={clients} what="your assistants">
        {(all) => (
          <>
            <div>
              {found.map((one) => (
                <Client key={one.id + one.config_file} one={one} onConnect={() => choose([one])} />
              ))}
              {found.length === 0 && (
                <Notice
                  tone="quiet"
                  title="No assistant was found on this computer"
                  detail="Alpha Desk also works without one. If you install one and open it once, it appears here by itself."
                />
              )}
            </div>
            {/* Under the list, so that no button moves when it comes or goes. */}
            {found.some((one) => isAwaited(one)) && (
              <Notice
                tone="accent"
                title={`Restart the assistant as shown above, and then ask it: ${question}`}
                detail="Its status above turns green once it has reached Alpha Desk."
                action={<CopyButton text={question} />}
              />
            )}
            <ByHand all={all} onChoose={(one) => choose([one])} />
          </>
        )}
      </Loaded>
      {(!next || status.auto_approval) && (
        <Section title="Approval">
          <Stack>
            <AutoApproval value={status.auto_approval} onChange={approval.run} />
            {approval.problem && <ProblemNotice problem={approval.problem} />}
          </Stack>
        </Section>
      )}
      {chosen && <ConnectDialog clients={chosen} onClose={() => choose(null)} />}
    </>
  );
}

function Client({ one, onConnect }: { one: Registration; onConnect: () => void }) {
  const disconnect = useAction(() => backend.disconnect(one.id, one.config_file));
  const repair = useAction(() => backend.connect(one.id, one.config_file, false));
  const problem = one.problem ?? disconnect.problem ?? (one.sidecar_missing && repair.problem);
  return (
    <>
      <Offer title={one.name} text={isAwaited(one) ? one.restart : <Path path={one.config_file} />}>
        <Mark {...lookOf(one)} />
        {one.sidecar_missing && (
          <Button aria-label={`Repair ${one.name}`} disabled={repair.running} onPress={repair.run}>
            Repair
          </Button>
        )}
        {(one.registered || one.state === "removed") && (
          <Button
            aria-label={`Disconnect ${one.name}`}
            disabled={disconnect.running}
            onPress={disconnect.run}
          >
            Disconnect
          </Button>
        )}
        {!one.registered && one.state !== "unreadable" && (
          <Button
            aria-label={`${one.current ? "Replace in" : "Connect"} ${one.name}`}
            onPress={onConnect}
          >
            {one.current ? "Replace" : "Connect"}
          </Button>
        )}
      </Offer>
      {problem && <ProblemNotice problem={problem} />}
    </>
  );
}

function ByHand({ all, onChoose }: { all: Registration[]; onChoose: (one: Registration) => void }) {
  const [id, setId] = useState(all[0]?.id ?? "");
  const connect = useAction(async () => {
    const one = await backend.chooseClientFile(id);
    if (one?.problem) throw one.problem;
    if (one) onChoose(one);
  });
  const kinds = all.filter((one) => one === all.find(({ id }) => id === one.id));
  return (
    <Section title="If yours is not listed">
      <Stack>
        <Row atFoot>
          <Select
            label="Assistant"
            value={id}
            onChange={setId}
            options={kinds.map((one) => [one.id, one.name] as const)}
          />
          <Button disabled={connect.running} onPress={connect.run}>
            Choose its settings file…
          </Button>
        </Row>
        {connect.problem && <ProblemNotice problem={connect.problem} onDismiss={connect.dismiss} />}
      </Stack>
    </Section>
  );
}
