// Finding a row from anywhere.

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Search } from "lucide-react";
import { type KeyboardEvent, useEffect, useId, useState } from "react";
import { backend, type FoundRow, problemOf } from "../backend";
import { useNavigate } from "../shell/routes";
import { isBeforeFirstSync } from "../sync/FromDatabase";
import { bringIntoView } from "../ui/bringIntoView";
import { useModal } from "../ui/Dialog";
import { capitalised } from "../ui/format";
import { ProblemNotice } from "../ui/Notice";
import { Plain } from "../ui/Plain";
import { rowId, rowOf } from "../ui/rows";
import { useNouns } from "../ui/useNouns";
import { useSettled } from "../ui/useSettled";
import styles from "./SearchDialog.module.css";

export function SearchDialog({ onClose }: { onClose: () => void }) {
  const [dialog, listId, navigate, nouns] = [useModal(), useId(), useNavigate(), useNouns()];
  const [text, setText] = useState("");
  const [place, setPlace] = useState(0);
  const [isEntered, setEntered] = useState(false);
  const words = useSettled(text).trim();
  const found = useQuery({
    queryKey: ["found-rows", words],
    queryFn: async () => (words ? backend.findRows(words) : []),
    placeholderData: keepPreviousData,
  });
  const rows = found.data ?? [];
  const isCurrent = words === text.trim() && found.isSuccess && !found.isPlaceholderData;
  const open = (row: FoundRow) => {
    onClose();
    navigate({ screen: "row", row: rowOf(row) });
  };
  // Enter may come before the answer, and must not open what an earlier search found.
  useEffect(() => {
    if (!isEntered || !isCurrent) return;
    setEntered(false);
    if (rows[place]) open(rows[place]);
  });

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && rows.length > 0) setPlace((place + step + rows.length) % rows.length);
    if (event.key === "Enter") setEntered(true);
    if (step) event.preventDefault();
  }
  return (
    <dialog ref={dialog} className={styles.search} aria-label="Search" onCancel={onClose}>
      <div className={styles.words}>
        <Search size={16} />
        <input
          type="text"
          role="combobox"
          aria-label="Search"
          aria-expanded={rows.length > 0}
          aria-controls={listId}
          aria-activedescendant={rows[place] && `${listId}${place}`}
          placeholder={`Find a ${nouns.row} by its name or an identifier`}
          spellCheck={false}
          value={text}
          onChange={({ target }) => {
            setText(target.value);
            setPlace(0);
            setEntered(false);
          }}
          onKeyDown={onKeyDown}
        />
      </div>
      <div id={listId} role="listbox" aria-label="Found" hidden={rows.length === 0}>
        {rows.map((row, at) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the field above has the keys.
          <div
            key={rowId(row)}
            id={`${listId}${at}`}
            role="option"
            ref={at === place ? bringIntoView : undefined}
            tabIndex={-1}
            aria-selected={at === place}
            onClick={() => open(row)}
          >
            <strong>
              <Plain text={row.label} />
            </strong>
            <span>
              <Plain text={row.title ?? ""} />
            </span>
            <small>{row.is_new ? `New ${row.noun}` : capitalised(row.noun)}</small>
          </div>
        ))}
      </div>
      {isBeforeFirstSync(found) ? (
        <p>There is nothing to search until you have synced a database.</p>
      ) : (
        found.isError && <ProblemNotice problem={problemOf(found.error)} />
      )}
      {isCurrent && words && rows.length === 0 && (
        <p>No name or identifier has these words. To search every column, open Tables.</p>
      )}
    </dialog>
  );
}
