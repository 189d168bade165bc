import { Dices, Sparkles } from "lucide-react";
import type { SearchVerdict } from "../backend";
import type { Look } from "../ui/Mark";

export const VERDICTS: Record<SearchVerdict, Look> = {
  luck: { word: "Likely luck", tone: "warn", icon: Dices },
  signal: { word: "Worth a look", tone: "good", icon: Sparkles },
};

/** As people type one: "2000", "2,000" or "2 000". "2.5" and "2,5" are none. */
export function wholeNumber(text: string): number | null {
  const typed = text.trim();
  const isWhole = /^(\d{1,15}|\d{1,3}([,.'’\s]\d{3}){1,4})$/.test(typed);
  return isWhole ? Number(typed.replace(/\D/g, "")) : null;
}

export const pValue = (p: number | null) =>
  p === null ? "–" : p < 0.0001 ? "< 0.0001" : p.toPrecision(2);

/** Rounded down, so that one which falls short of 0.95 never reads as 0.95. */
export const confidence = (share: number | null) =>
  share === null ? "–" : (Math.floor(share * 100 + 1e-9) / 100).toFixed(2);

export const timesOpened = (openings: number) =>
  ["has never been opened", "has been opened once", "has been opened twice"][openings] ??
  `has been opened ${openings} times`;
