import { columnLabel } from "./columns";
import { Plain } from "./Plain";

/** A column's label. Its name in the database is the tooltip. */
export function ColumnName({ name }: { name: string }) {
  return (
    <span title={name}>
      <Plain text={columnLabel(name)} />
    </span>
  );
}
