import { Search, X } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import type { GridTable, GridView } from "../backend";
import { useShortcuts } from "../keys/useShortcuts";
import { useNavigate } from "../shell/routes";
import { Select } from "../ui/Form";
import { Plain } from "../ui/Plain";
import { useSettled } from "../ui/useSettled";
import styles from "./Browser.module.css";
import { describe, testsOf, withTests } from "./view";

type Props = {
  tables: GridTable[];
  view: GridView;
  onView: (view: GridView) => void;
  /** Hands the focus back to the cells. */
  onDone: () => void;
  children: ReactNode;
};

/** The choice of table, the search, and the filters that are in force. */
export function Toolbar({ tables, view, onView, onDone, children }: Props) {
  const navigate = useNavigate();
  const field = useRef<HTMLInputElement>(null);
  const [text, setText] = useState(view.search);
  const search = useEffectEvent((search: string) => onView({ ...view, search }));
  const settled = useSettled(text);
  useEffect(() => search(settled), [settled]);
  useShortcuts({ filter: () => field.current?.select() });
  const filtered = [...new Set(view.filters.map(({ column }) => column))];
  return (
    <div className={styles.toolbar}>
      <Select
        label="Table"
        hidesLabel
        value={view.table}
        options={tables.map(({ name, is_view }) => [name, is_view ? `${name} (view)` : name])}
        onChange={(table) => navigate({ screen: "tables", table })}
      />
      <div className={styles.search}>
        <Search size={14} />
        <input
          ref={field}
          type="text"
          aria-label="Search this table"
          placeholder="Search every column"
          spellCheck={false}
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={(event) => {
            if (event.key === "Escape") setText("");
            if (["Escape", "Enter", "ArrowDown"].includes(event.key)) onDone();
          }}
        />
      </div>
      {children}
      {filtered.length > 0 && (
        <div className={styles.chips}>
          {filtered.map((column) => {
            const words = describe(column, testsOf(view, column));
            return (
              <button
                key={column}
                type="button"
                aria-label={`Remove the filter ${words}`}
                onClick={() => onView(withTests(view, column, []))}
              >
                <span>
                  <Plain text={words} />
                </span>
                <X size={12} />
              </button>
            );
          })}
        </div>
      )}
    </div>
  );
}
