// Every shortcut, declared once. Handlers, button labels and the help sheet derive from this list.

export type Group = "Decide" | "Move" | "Select" | "In a document" | "In a table" | "Window";

type Shortcut = {
  group: Group;
  label: string;
  keys: readonly [string, ...string[]];
  repeats?: true;
  /** It works in a text field too. */
  anywhere?: true;
  /** A person who works alone is not told of it. */
  forTeams?: true;
};

export const SHORTCUTS = {
  approve: { group: "Decide", label: "Approve", keys: ["a"] },
  reject: { group: "Decide", label: "Reject, with a reason", keys: ["r"] },
  correct: { group: "Decide", label: "Correct the value", keys: ["e"] },
  takeDocument: { group: "Decide", label: "Take the document’s value", keys: ["d"] },
  approveRow: { group: "Decide", label: "Approve all of the row’s edits", keys: ["Shift+a"] },
  rejectRow: { group: "Decide", label: "Reject all of the row’s edits", keys: ["Shift+r"] },
  send: { group: "Decide", label: "Send for approval", keys: ["h"], forTeams: true },
  keepOurs: { group: "Decide", label: "Conflict: keep ours", keys: ["o"] },
  takeTheirs: { group: "Decide", label: "Conflict: take theirs", keys: ["t"] },
  undo: { group: "Decide", label: "Undo the last decision", keys: ["u", "Mod+z"] },

  next: { group: "Move", label: "Next edit", keys: ["j", "ArrowDown"], repeats: true },
  previous: { group: "Move", label: "Previous edit", keys: ["k", "ArrowUp"], repeats: true },
  pageDown: { group: "Move", label: "A page down", keys: ["PageDown"], repeats: true },
  pageUp: { group: "Move", label: "A page up", keys: ["PageUp"], repeats: true },
  first: { group: "Move", label: "First edit", keys: ["Home"] },
  last: { group: "Move", label: "Last edit", keys: ["End"] },
  filter: { group: "Move", label: "Filter, or search a document", keys: ["/", "Mod+f"] },

  tick: { group: "Select", label: "Tick, untick or leave out", keys: ["x", "Space"] },
  extendDown: {
    group: "Select",
    label: "Extend down",
    keys: ["Shift+j", "Shift+ArrowDown"],
    repeats: true,
  },
  extendUp: {
    group: "Select",
    label: "Extend up",
    keys: ["Shift+k", "Shift+ArrowUp"],
    repeats: true,
  },
  selectRow: { group: "Select", label: "All of the row’s edits", keys: ["f"] },
  selectConfirmed: { group: "Select", label: "The sheet of confirmed values", keys: ["c"] },
  selectAll: { group: "Select", label: "Everything listed", keys: ["Mod+a"] },
  deselect: { group: "Select", label: "Nothing", keys: ["Escape"] },

  viewPage: { group: "In a document", label: "Show the page", keys: ["v"] },
  nextPage: { group: "In a document", label: "Next page", keys: ["ArrowRight"], repeats: true },
  previousPage: {
    group: "In a document",
    label: "Previous page",
    keys: ["ArrowLeft"],
    repeats: true,
  },
  zoomIn: { group: "In a document", label: "Zoom in", keys: ["+", "="] },
  zoomOut: { group: "In a document", label: "Zoom out", keys: ["-"] },
  zoomToFit: { group: "In a document", label: "Fit the page", keys: ["0"] },
  nextMatch: { group: "In a document", label: "Next match", keys: ["n"], repeats: true },
  previousMatch: {
    group: "In a document",
    label: "Previous match",
    keys: ["Shift+n"],
    repeats: true,
  },

  editCell: { group: "In a table", label: "Edit the cell, or just type", keys: ["Enter", "F2"] },
  clearCells: { group: "In a table", label: "Clear the cells", keys: ["Delete", "Backspace"] },
  copyCells: { group: "In a table", label: "Copy the cells", keys: ["Mod+c"] },
  pasteCells: { group: "In a table", label: "Paste from a spreadsheet", keys: ["Mod+v"] },
  openRow: { group: "In a table", label: "Open the row", keys: ["Mod+Enter"] },
  sortColumn: { group: "In a table", label: "Sort by this column", keys: ["Mod+Shift+s"] },
  filterColumn: { group: "In a table", label: "Filter by this column", keys: ["Mod+Shift+l"] },

  backtest: {
    group: "Window",
    label: "Backtest, in the Workbench",
    keys: ["Mod+Enter"],
    anywhere: true,
  },
  search: { group: "Window", label: "Find a row", keys: ["Mod+k"], anywhere: true },
  tidy: { group: "Window", label: "Tidy the list", keys: ["g"] },
  largerText: { group: "Window", label: "Larger text", keys: ["Mod++", "Mod+="], anywhere: true },
  smallerText: { group: "Window", label: "Smaller text", keys: ["Mod+-"], anywhere: true },
  sync: { group: "Window", label: "Sync now", keys: ["s"] },
  manual: { group: "Window", label: "Help for this screen", keys: ["F1"], anywhere: true },
  help: { group: "Window", label: "These shortcuts", keys: ["?"] },
} as const satisfies Record<string, Shortcut>;

export type ShortcutId = keyof typeof SHORTCUTS;

export const ALL = Object.entries(SHORTCUTS) as [ShortcutId, Shortcut][];

export type Press = Pick<
  KeyboardEvent,
  "key" | "shiftKey" | "ctrlKey" | "metaKey" | "altKey" | "repeat"
>;

/** Where the focus is: in a text field or dialog, on some other control, or on a list or nothing. */
export type Focus = "typing" | "control" | "free";

/** `among` has a key for each shortcut that counts here. */
export function shortcutFor(
  press: Press,
  focus: Focus,
  among: object = SHORTCUTS,
): ShortcutId | undefined {
  if (press.altKey) return undefined;
  const key = press.key === " " ? "Space" : press.key;
  const named = key.length > 1;
  const mod = press.ctrlKey || press.metaKey ? "Mod+" : "";
  // A focused button or pane keeps its own Space, arrows and paging.
  if (focus === "control" && named && !mod && key !== "Escape" && key !== "F1") return undefined;

  // Some layouts need Shift to type "?" or "/", and Caps Lock must not turn "a" into Shift+A.
  const shift = press.shiftKey && /^[a-z]/i.test(key) ? "Shift+" : "";
  const chord = mod + shift + (named ? key : key.toLowerCase());
  const reach = /^Shift\+(Home|End|Page)/.test(chord) ? key : chord;
  const found = ALL.find(([id, { keys }]) => id in among && keys.includes(reach));
  if (focus === "typing" && !found?.[1].anywhere) return undefined;
  return found && (!press.repeat || found[1].repeats) ? found[0] : undefined;
}

const MAC = globalThis.navigator?.platform.startsWith("Mac");

const CAPS: Record<string, string> = {
  Mod: MAC ? "⌘" : "Ctrl",
  ArrowDown: "↓",
  ArrowUp: "↑",
  ArrowLeft: "←",
  ArrowRight: "→",
  PageDown: "Page Down",
  PageUp: "Page Up",
  Escape: "Esc",
};

/** What is printed on the keys of a chord. */
export const keyCaps = (chord: string) =>
  chord.split(/\+(?=.)/).map((key) => CAPS[key] ?? (key.length === 1 ? key.toUpperCase() : key));

export const keyLabel = (id: ShortcutId) =>
  keyCaps(SHORTCUTS[id].keys[0])
    .join("")
    .replace("Enter", "↵")
    .replace("Shift", "⇧")
    .replace("Ctrl", "Ctrl ");

export const ariaKeys = (id: ShortcutId) =>
  SHORTCUTS[id].keys.join(" ").replaceAll("Mod", MAC ? "Meta" : "Control");
