import {
  ChevronDown,
  ChevronLeft,
  ChevronRight,
  ChevronUp,
  type LucideIcon,
  Minus,
  Plus,
  Search as SearchIcon,
} from "lucide-react";
import { type KeyboardEvent, type RefObject, useState } from "react";
import { ariaKeys, keyLabel, SHORTCUTS, type ShortcutId } from "../../keys/shortcuts";
import { Button } from "../../ui/Button";
import { number } from "../../ui/format";
import styles from "./Toolbar.module.css";
import type { Search } from "./useSearch";
import { zoomIn, zoomOut } from "./zoom";

/** Rust gives no more than this. */
const MOST_MATCHES = 500;

type Paging = { page: number; last: number; turnTo: (page: number) => void; focusPage: () => void };
type Searching = {
  search: Search;
  field: RefObject<HTMLInputElement | null>;
  focusPage: () => void;
};
type Looking = {
  zoom: number;
  /** Null fits the page to the window. */
  setZoom: (percent: number | null) => void;
  asText: boolean;
  setAsText: (asText: boolean) => void;
};

export function Toolbar(props: Paging & Searching & Looking) {
  const { zoom, setZoom, asText, setAsText } = props;
  return (
    <div className={styles.bar}>
      <Pages {...props} />
      <div>
        <Tool id="zoomOut" icon={Minus} onPress={() => setZoom(zoomOut(zoom))} />
        <span className={styles.zoom}>{zoom}%</span>
        <Tool id="zoomIn" icon={Plus} onPress={() => setZoom(zoomIn(zoom))} />
        <Button look="quiet" title={titleOf("zoomToFit")} onPress={() => setZoom(null)}>
          Fit
        </Button>
      </div>
      <Button look="quiet" onPress={() => setAsText(!asText)}>
        {asText ? "Show the picture" : "Show the text"}
      </Button>
      <Find {...props} />
    </div>
  );
}

function Pages({ page, last, turnTo, focusPage }: Paging) {
  const [typed, setTyped] = useState<string | null>(null);
  function finish() {
    if (typed && /^\d+$/.test(typed.trim())) turnTo(Number(typed));
    setTyped(null);
  }
  return (
    <div>
      <Tool
        id="previousPage"
        icon={ChevronLeft}
        idle={page <= 1}
        onPress={() => turnTo(page - 1)}
      />
      <input
        type="text"
        inputMode="numeric"
        className={styles.page}
        aria-label="Page"
        value={typed ?? page}
        onFocus={(event) => event.target.select()}
        onChange={(event) => setTyped(event.target.value)}
        onBlur={finish}
        onKeyDown={(event) => event.key === "Enter" && focusPage()}
      />
      <span>of {number(last)}</span>
      <Tool
        id="nextPage"
        icon={ChevronRight}
        idle={page >= last}
        onPress={() => turnTo(page + 1)}
      />
    </div>
  );
}

function Find({ search, field, focusPage }: Searching) {
  const { text, setText, matches, index, isAnswered, step } = search;
  const total = `${number(matches.length)}${matches.length === MOST_MATCHES ? "+" : ""}`;
  const tally = matches.length === 0 ? "No matches" : `${number(index + 1)} of ${total}`;
  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Enter") step(event.shiftKey ? -1 : 1);
    if (event.key !== "Escape") return;
    // It leaves the field, and only a second one closes the document.
    event.preventDefault();
    focusPage();
  }
  return (
    <div className={styles.find}>
      <span role="status">{isAnswered && tally}</span>
      <div className={styles.words}>
        <SearchIcon size={14} />
        <input
          ref={field}
          type="text"
          aria-label="Search this document"
          placeholder="Search"
          spellCheck={false}
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={onKeyDown}
        />
        <kbd>{keyLabel("filter")}</kbd>
      </div>
      <Tool id="previousMatch" icon={ChevronUp} idle={index < 0} onPress={() => step(-1)} />
      <Tool id="nextMatch" icon={ChevronDown} idle={index < 0} onPress={() => step(1)} />
    </div>
  );
}

type ToolProps = { id: ShortcutId; icon: LucideIcon; idle?: boolean; onPress: () => void };

/** Unlike a `Button` it takes quick clicks one by one, and keeps the focus when it has no more to do. */
function Tool({ id, icon: Icon, idle, onPress }: ToolProps) {
  return (
    <button
      type="button"
      className={styles.tool}
      title={titleOf(id)}
      aria-label={SHORTCUTS[id].label}
      aria-keyshortcuts={ariaKeys(id)}
      aria-disabled={idle}
      onClick={onPress}
    >
      <Icon size={16} />
    </button>
  );
}

const titleOf = (id: ShortcutId) => `${SHORTCUTS[id].label} (${keyLabel(id)})`;
