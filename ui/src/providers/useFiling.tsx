import { FolderInput } from "lucide-react";
import { useEffect, useState } from "react";
import {
  backend,
  type FilesRead,
  type FilingPreview,
  type Intake,
  onFilesRead,
  type Placement,
} from "../backend";
import { useOutcome } from "../delivery/useOutcome";
import { addedReport } from "../rows/reports";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { count, number } from "../ui/format";
import { FilingDialog } from "./FilingDialog";

/** Sorting downloads to a provider's funds: the button, the preview, and a notice of how it went. */
export function useFiling(table: string, provider: string) {
  const { run, running, notice } = useOutcome();
  const [progress, setProgress] = useState<FilesRead | null>(null);
  const [preview, setPreview] = useState<FilingPreview | null>(null);
  const [reading, setReading] = useState(false);
  useEffect(() => onFilesRead(setProgress), []);

  const plan = (from: Intake) =>
    run(async () => {
      setProgress(null);
      setReading(true);
      const planned = await backend
        .planFiling(table, provider, from)
        .finally(() => setReading(false));
      if (planned?.files.length === 0) return addedReport([]);
      setPreview(planned);
      return null;
    });
  function cancel() {
    void backend.cancelFiling();
    setReading(false);
    setPreview(null);
  }
  function file(placements: Placement[]) {
    setPreview(null);
    run(async () => addedReport(await backend.fileAsPlanned(placements)));
  }

  const button = (
    <Button
      small
      icon={FolderInput}
      disabled={running}
      title="Match a folder of downloads to these funds by ISIN. You can also drop it here"
      onPress={() => plan("folder_dialog")}
    >
      Add a folder of documents
    </Button>
  );
  const dialog = preview ? (
    <FilingDialog provider={provider} preview={preview} onFile={file} onCancel={cancel} />
  ) : (
    reading &&
    progress && (
      <Dialog
        title="Looking for ISINs"
        buttons={<Button onPress={cancel}>Cancel</Button>}
        onClose={cancel}
      >
        <p>
          Read {number(progress.done)} of {count(progress.total, "file")}. Nothing is copied yet.
        </p>
      </Dialog>
    )
  );
  return { plan, button, dialog, notice };
}
