import { useQuery } from "@tanstack/react-query";
import { backend, type GridTable, type GridView } from "../backend";
import { oncePerVisit } from "../backend/queries";
import { Button } from "../ui/Button";
import { columnLabel } from "../ui/columns";
import { Dialog } from "../ui/Dialog";
import { Fact, Facts } from "../ui/Facts";
import { number } from "../ui/format";
import { Loaded } from "../ui/Page";
import { Whole } from "../ui/Whole";

type Props = { table: GridTable; view: GridView; place: number; onClose: () => void };

/** All of a row that has no page, since its table cannot be edited. */
export function RowDialog({ table, view, place, onClose }: Props) {
  const rows = useQuery({
    queryKey: ["grid-rows", view, "whole", place],
    queryFn: () => backend.gridRows(view, place, 1),
    ...oncePerVisit,
  });
  const close = <Button onPress={onClose}>Close</Button>;
  return (
    <Dialog
      wide
      title={`Row ${number(place + 1)} of ${table.name}`}
      buttons={close}
      onClose={onClose}
    >
      <Loaded inline query={rows} what="the row">
        {([row]) => (
          <Facts>
            {table.columns.map(({ name }, at) => (
              <Fact key={name} label={columnLabel(name)}>
                <Whole text={row?.cells[at]?.text ?? ""} />
              </Fact>
            ))}
          </Facts>
        )}
      </Loaded>
    </Dialog>
  );
}
