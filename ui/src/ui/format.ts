// Numbers, sizes and times as people read them.

export const number = (n: number) => n.toLocaleString("en");

/** "1 edit", "1,200 edits". */
export const count = (n: number, noun: string) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

/** For the button below a list that has `left` more. */
export const showMore = (left: number, noun: string) => `Show more (${count(left, noun)} left)`;

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export function size(bytes: number): string {
  const [unit, name] = bytes >= 1e9 ? [1e9, "GB"] : bytes >= 1e6 ? [1e6, "MB"] : [1e3, "kB"];
  if (bytes < unit) return count(bytes, "byte");
  return `${(bytes / unit).toLocaleString("en", { maximumFractionDigits: 1 })} ${name}`;
}

export function ago(at: string, now: number): string {
  const minutes = Math.floor((now - Date.parse(at)) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  if (minutes < 48 * 60) return `${count(Math.floor(minutes / 60), "hour")} ago`;
  return `${count(Math.floor(minutes / (24 * 60)), "day")} ago`;
}

export const exactTime = (at: string) =>
  new Date(at).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "long" });

export const shortTime = (at: string) =>
  new Date(at).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** "3 h 52 min". */
export function timeLeft(until: string, now: number): string {
  const minutes = Math.max(Math.floor((Date.parse(until) - now) / 60_000), 0);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
