import { backend, type Problem, problemOf, type Registration } from "../backend";
import { useAction } from "../backend/useAction";
import { Button } from "../ui/Button";
import { Code } from "../ui/Code";
import { Dialog } from "../ui/Dialog";
import { Stack } from "../ui/Form";
import { Notice, ProblemNotice } from "../ui/Notice";
import { Path } from "../ui/Path";
import { useWhileShown } from "../ui/useWhileShown";

/** Shows what will change in each file, before it does. */
export function ConnectDialog({
  clients,
  onClose,
}: {
  clients: Registration[];
  onClose: () => void;
}) {
  const close = useWhileShown(onClose);
  const connect = useAction(async () => {
    const failures: (Problem | null)[] = [];
    for (const { id, config_file, state } of clients) {
      failures.push(
        await backend.connect(id, config_file, state !== "absent").then(() => null, problemOf),
      );
    }
    if (failures.every((problem) => problem === null)) close();
    return failures;
  });
  return (
    <Dialog
      wide
      title="This is what will change"
      onSubmit={connect.run}
      onClose={onClose}
      buttons={
        <>
          <Button onPress={onClose}>{connect.done ? "Close" : "Cancel"}</Button>
          <Button look="primary" type="submit" disabled={connect.running}>
            {connect.running ? "Connecting…" : "Connect"}
          </Button>
        </>
      }
    >
      <p>Everything else in these files stays as it is, and Disconnect undoes it.</p>
      {clients.map(({ id, name, config_file, current, entry, kept }, i) => {
        const problem = connect.result?.[i];
        return (
          <Stack key={id + config_file}>
            <p>
              <strong>{name}</strong> <Path path={config_file} />
              {id === "codex" && ", and a skill for each prompt"}
            </p>
            {current && (
              <Notice
                tone="warn"
                title="This replaces a connection that is also named alpha, and that starts this program:"
                detail={`\`${current}\``}
              />
            )}
            {kept.length > 0 && (
              <Notice
                tone={kept.some((one) => one.overrides) ? "warn" : "quiet"}
                title={
                  kept.some((one) => one.overrides)
                    ? "These settings are kept. For this assistant, they override any of the same name in Alpha Desk."
                    : "These settings are kept."
                }
                detail={kept
                  .map(({ name, value }) => `\`${name}${value === null ? "" : `=${value}`}\``)
                  .join("\n")}
              />
            )}
            {problem ? (
              <ProblemNotice problem={problem} />
            ) : (
              <Code label={`Entry in ${config_file}`} text={entry.trim()} />
            )}
          </Stack>
        );
      })}
    </Dialog>
  );
}
