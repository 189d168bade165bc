import { useState } from "react";
import { backend, type RunSummary } from "../backend";
import { useAction } from "../backend/useAction";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Text } from "../ui/Form";
import { ProblemNotice } from "../ui/Notice";
import { useWhileShown } from "../ui/useWhileShown";
import { titleOf } from "./looks";

export function RenameDialog({ run, onClose }: { run: RunSummary; onClose: () => void }) {
  const [name, setName] = useState(run.name ?? "");
  const close = useWhileShown(onClose);
  const save = useAction(async () => {
    await backend.nameRun(run.run_id, name);
    close();
  });
  return (
    <Dialog
      title="Rename the run"
      onSubmit={save.run}
      onClose={onClose}
      buttons={
        <>
          <Button onPress={onClose}>Cancel</Button>
          <Button look="primary" type="submit" disabled={save.running}>
            Save
          </Button>
        </>
      }
    >
      <Text
        label="Name"
        placeholder={titleOf({ ...run, name: null })}
        maxLength={80}
        value={name}
        onChange={setName}
      />
      {save.problem && <ProblemNotice problem={save.problem} />}
    </Dialog>
  );
}
