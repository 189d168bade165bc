import { backend, type GridView, type SheetFormat } from "../backend";
import type { Outcome } from "../delivery/useOutcome";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { count } from "../ui/format";

type Props = {
  view: GridView;
  rows: number;
  columns: string[];
  isEditable: boolean;
  run: (errand: () => Promise<Outcome | null>) => void;
  onClose: () => void;
};

export function ExportDialog({ view, rows, columns, isEditable, run, onClose }: Props) {
  const save = (format: SheetFormat) => {
    onClose();
    run(async () => {
      const saved = await backend.exportSheet(view, columns, format);
      if (!saved) return null;
      const [file, { rows, left_out }] = saved;
      const title = `Exported ${count(rows, "row")} to ${file}`;
      const detail = `The file leaves out ${count(left_out, "value")} that a spreadsheet cannot hold.`;
      return left_out > 0 ? { tone: "warn", title, detail } : { tone: "good", title };
    });
  };
  const buttons = (
    <>
      <Button onPress={onClose}>Cancel</Button>
      <Button onPress={() => save("csv")}>Save as CSV</Button>
      <Button look="primary" onPress={() => save("xlsx")}>
        Save for Excel
      </Button>
    </>
  );
  return (
    <Dialog title={`Export ${count(rows, "row")} of ${view.table}`} {...{ buttons, onClose }}>
      <p>
        The file will have the {count(columns.length, "column")} that you see, with the rows in the
        same order. It holds the database’s values, without the edits that are waiting.
      </p>
      {isEditable && (
        <p>
          You can edit it and import it again. Only the cells that you changed are proposed, so a
          colleague’s later change is not undone.
        </p>
      )}
    </Dialog>
  );
}
