import { backend } from "../backend";
import { useAction } from "../backend/useAction";
import { Button } from "./Button";

export function OpenSettingsFile() {
  const open = useAction(backend.openSettingsFile);
  return (
    <Button small title={open.problem?.message} onPress={open.run}>
      {open.problem ? "It could not be opened" : "Open the settings file"}
    </Button>
  );
}
