import { expect, test } from "vitest";
import { ALL, type Focus, keyCaps, type Press, type ShortcutId, shortcutFor } from "./shortcuts";

const none = { shiftKey: false, ctrlKey: false, metaKey: false, altKey: false, repeat: false };

test.each<[string, Partial<Press> & { key: string }, Focus, ShortcutId | undefined]>([
  ["a letter", { key: "a" }, "free", "approve"],
  ["a letter on a button", { key: "a" }, "control", "approve"],
  ["a letter while typing", { key: "a" }, "typing", undefined],
  ["Caps Lock", { key: "A" }, "free", "approve"],
  ["Shift", { key: "A", shiftKey: true }, "free", "approveRow"],
  ["Command", { key: "a", metaKey: true }, "free", "selectAll"],
  ["Alt", { key: "a", altKey: true }, "free", undefined],
  ["a held decision", { key: "a", repeat: true }, "free", undefined],
  ["a held move", { key: "j", repeat: true }, "free", "next"],
  ["a shifted symbol", { key: "/", shiftKey: true }, "free", "filter"],
  ["a plus", { key: "+", shiftKey: true }, "free", "zoomIn"],
  ["Shift+End", { key: "End", shiftKey: true }, "free", "last"],
  ["F1 on a button", { key: "F1" }, "control", "manual"],
  ["F1 while typing", { key: "F1" }, "typing", "manual"],
  ["Space in the list", { key: " " }, "free", "tick"],
  ["Space on a button", { key: " " }, "control", undefined],
])("%s", (_, press, focus, expected) => {
  expect(shortcutFor({ ...none, ...press }, focus)).toBe(expected);
});

test("a plus is a key, and also joins keys", () => {
  expect([keyCaps("+"), keyCaps("Shift+n")]).toEqual([["+"], ["Shift", "N"]]);
});

test("Mod+Enter goes to whichever of its two screens listens", () => {
  const press = { ...none, key: "Enter", ctrlKey: true };
  expect(shortcutFor(press, "free", { openRow: true })).toBe("openRow");
  expect(shortcutFor(press, "typing", { backtest: true })).toBe("backtest");
  expect(shortcutFor(press, "control", { backtest: true })).toBe("backtest");
});

test("no other key has two meanings", () => {
  const keys = ALL.flatMap(([id, shortcut]) => (id === "backtest" ? [] : shortcut.keys));
  expect(new Set(keys).size).toBe(keys.length);
});
