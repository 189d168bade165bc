import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useState } from "react";
import { backend } from "../backend";
import { useReviewer } from "../reviewer/Reviewer";
import { Button } from "../ui/Button";
import { NewRowDialog } from "./NewRowDialog";

const editableTablesQuery = {
  queryKey: ["tables", "editable"],
  queryFn: backend.editableTables,
} as const;

/** Adding a row, in `group` if one is given: the button, where the table allows it, and its dialog. */
export function useNewRow(table: string, noun: string, group?: string) {
  const { withName } = useReviewer();
  const [isOpen, setOpen] = useState(false);
  const tables = useQuery(editableTablesQuery).data;
  const button = tables?.some(({ name, new_rows }) => name === table && new_rows) && (
    <Button small icon={Plus} onPress={() => withName(() => setOpen(true))}>
      New {noun}
    </Button>
  );
  const dialog = isOpen && (
    <NewRowDialog {...{ table, noun, group }} onClose={() => setOpen(false)} />
  );
  return { button, dialog };
}
