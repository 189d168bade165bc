import { FilePlus } from "lucide-react";
import { backend, type Intake, type RowRef } from "../backend";
import { useOutcome } from "../delivery/useOutcome";
import { Button } from "../ui/Button";
import { addedReport } from "./reports";

/** Adding files to one row: the button for it, and a notice of how it went. */
export function useAdding(row: RowRef) {
  const { run, running, notice } = useOutcome();
  const add = (from: Intake) =>
    run(async () => {
      const added = await backend.addDocuments(row, from);
      return added && addedReport(added);
    });
  const button = (
    <Button small icon={FilePlus} disabled={running} onPress={() => add("file_dialog")}>
      Add documents
    </Button>
  );
  return { add, button, notice };
}
