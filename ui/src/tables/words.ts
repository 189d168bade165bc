import type { ColumnLock, RuleName } from "../backend";

export const RULES: Record<RuleName, string> = {
  text: "Any text",
  vocabulary: "Text, usually a known value",
  choice: "One of a fixed list",
  notes: "Notes that are added to",
  integer: "A whole number",
  number: "A number",
  flag: "Yes or no (1 or 0)",
  date: "A date",
  stamp: "A date and time",
  review_stamp: "The time of a review",
  url: "A web address",
  pattern: "Text in a set pattern",
  reference: "A row of another table",
  response: "An assistant’s JSON answer",
  isin: "An ISIN",
  cusip: "A CUSIP",
  cins: "A CINS",
  sedol: "A SEDOL",
  lei: "An LEI",
  figi: "A FIGI",
  mic: "An exchange’s MIC",
  ric: "A RIC",
};

export const LOCKS: Record<ColumnLock, string> = {
  generated: "The database works it out",
  bytes: "It holds files or pictures",
  unusable_name: "Its name has a hidden character",
};
