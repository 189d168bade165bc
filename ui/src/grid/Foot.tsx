import type { GridTable, GridView } from "../backend";
import { useNavigate } from "../shell/routes";
import { count } from "../ui/format";
import { Link } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { keyText } from "../ui/rows";
import styles from "./Browser.module.css";

type Props = { table: GridTable; view: GridView; rows?: number; column?: string };

/** How many rows there are, those that are still to be added, and what the cursor's column takes. */
export function Foot({ table, view, rows, column }: Props) {
  const navigate = useNavigate();
  const isNarrowed = view.filters.length > 0 || view.search.trim() !== "";
  const rule = table.columns.find(({ name }) => name === column)?.rule;
  return (
    <div className={styles.foot}>
      <strong>
        {rows === undefined ? "Counting…" : count(rows, isNarrowed ? "matching row" : "row")}
      </strong>
      {table.being_added.length > 0 && (
        <p>
          New, and not yet published:
          {table.being_added.map(({ key, label }) => (
            <Link
              key={keyText(key)}
              onPress={() =>
                navigate({ screen: "row", row: { table: table.name, key }, under: "tables" })
              }
            >
              <Plain text={label} />
            </Link>
          ))}
        </p>
      )}
      {column !== undefined && (
        <p className={styles.column}>
          <code>
            <Plain text={column} />
          </code>{" "}
          <Plain text={rule ? `takes ${rule.expected}` : "cannot be edited"} />
        </p>
      )}
      {table.noun === null && !table.is_view && (
        <Link onPress={() => navigate({ screen: "settings", pane: "tables" })}>
          Choose what can be edited
        </Link>
      )}
    </div>
  );
}
