// Choosing which of a table's columns are shown.

import { useState } from "react";
import type { GridTable } from "../backend";
import { Button } from "../ui/Button";
import { columnLabel } from "../ui/columns";
import { Dialog } from "../ui/Dialog";
import { Tick } from "../ui/Form";
import styles from "./Browser.module.css";

/** The hidden ones are what is remembered, so that a column that the table gains is shown. */
export function useHiddenColumns(table: string) {
  const key = `hidden columns of ${table}`;
  const [hidden, setHidden] = useState((): string[] =>
    JSON.parse(localStorage.getItem(key) ?? "[]"),
  );
  function hide(names: string[]) {
    setHidden(names);
    localStorage.setItem(key, JSON.stringify(names));
  }
  return [hidden, hide] as const;
}

type Props = {
  table: GridTable;
  hidden: string[];
  onHide: (names: string[]) => void;
  onClose: () => void;
};

export function ColumnsDialog({ table, hidden, onHide, onClose }: Props) {
  const names = table.columns.map(({ name }) => name);
  const buttons = (
    <>
      <Button onPress={() => onHide(names)}>Hide all</Button>
      <Button onPress={() => onHide([])}>Show all</Button>
      <Button look="primary" onPress={onClose}>
        Done
      </Button>
    </>
  );
  return (
    <Dialog wide title={`Columns of ${table.name}`} {...{ buttons, onClose }}>
      <div className={styles.columns}>
        {names.map((name) => (
          <Tick
            key={name}
            label={columnLabel(name)}
            title={name}
            value={!hidden.includes(name)}
            onChange={(isShown) =>
              onHide(isShown ? hidden.filter((one) => one !== name) : [...hidden, name])
            }
          />
        ))}
      </div>
    </Dialog>
  );
}
