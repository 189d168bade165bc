// What the Prices screen calls things.

import type {
  ColumnRole,
  PriceColumnKind,
  PriceTableKind,
  PriceTableShape,
  PriceWarningKind,
} from "../backend";

export const day = (date: string) =>
  new Date(date).toLocaleDateString("en-GB", { dateStyle: "medium", timeZone: "UTC" });

export const longDay = (date: string) =>
  new Date(date).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });

export const period = (of: { first_day: string; last_day: string }) =>
  `${day(of.first_day)} to ${day(of.last_day)}`;

export const KINDS: Record<PriceTableKind, string> = {
  prices: "Prices",
  groups: "Groups, such as sectors",
  membership: "Membership of an index",
  accounts: "Company accounts",
};

export const SHAPES: Record<PriceTableShape, string> = {
  long: "a row for each symbol and day",
  one_symbol: "one symbol, named by the file",
  wide: "a column for each symbol",
  blocks: "a block of columns for each symbol",
};

export const ROLES: Record<ColumnRole, string> = {
  date: "Date",
  symbol: "Symbol",
  open: "Open",
  high: "High",
  low: "Low",
  close: "Close",
  adjusted_close: "Adjusted close",
  volume: "Volume",
  vwap: "VWAP",
  shares: "Shares",
  number: "Number",
  group: "Group",
  period_end: "Period end",
  filed: "Filing date",
  from: "First day",
  to: "Last day",
  member: "Member",
  ignore: "Leave out",
};

export const FIELD_ROLES = [
  "open",
  "high",
  "low",
  "close",
  "adjusted_close",
  "volume",
  "vwap",
  "shares",
  "number",
] as const;

/** The roles that each kind of table can use. */
export const ROLES_OF: Record<PriceTableKind, readonly ColumnRole[]> = {
  prices: ["date", "symbol", ...FIELD_ROLES, "group", "ignore"],
  groups: ["symbol", "group", "from", "to", "shares", "number", "ignore"],
  membership: ["symbol", "from", "to", "date", "member", "ignore"],
  accounts: ["symbol", "period_end", "filed", "shares", "number", "ignore"],
};

export const COLUMN_KINDS: Record<PriceColumnKind, string> = {
  daily: "From the files",
  derived: "Calculated",
  group: "Groups",
  membership: "Membership",
  accounts: "Accounts",
};

/** Whether it can spoil a result. The others are worth knowing, and no more. */
export const IS_SERIOUS: Record<PriceWarningKind, boolean> = {
  survivorship: true,
  splits: true,
  duplicates: true,
  stray_days: true,
  gaps: true,
  high_below_low: true,
  similar_symbols: true,
  replaced: true,
  seal_moved: true,
  unmatched: true,
  skipped: true,
  bad_prices: false,
  empty_values: false,
  zero_volumes: false,
  late_starts: false,
  early_ends: false,
  assumed: false,
};
