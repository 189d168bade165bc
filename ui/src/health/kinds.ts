import type { HealthCode } from "../backend";

/** Each kind of finding: its title, and what it means. */
export const KINDS: Record<HealthCode, readonly [string, string]> = {
  contradicted_by_documents: [
    "Contradicted by documents",
    "The row’s own document gives another value beside the right label.",
  ],
  bad_check_digit: ["Bad check digits", "One character of each of these is probably mistyped."],
  bad_identifier: ["Malformed identifiers", "These have the wrong length or characters."],
  shared_identifier: [
    "Shared identifiers",
    "Several rows have one identifier. That is right only for listings of the same security.",
  ],
  isin_disagrees_with_cusip: [
    "ISIN and CUSIP disagree",
    "An American or Canadian ISIN contains the CUSIP, and these do not.",
  ],
  impossible_date: ["Impossible dates", "There was no such day."],
  closed_before_inception: ["Closed before launch", "One of the two dates must be wrong."],
  date_in_future: ["Dates in the future", "These launches have not happened yet."],
  misspelt_date: ["Misspelt dates", "These are not written as the column’s other dates are."],
  broken_reference: ["Broken references", "These name a row that the other table does not have."],
  near_duplicate: ["Near-duplicate words", "Each is probably a slip for a commoner word."],
  breaks_rule: ["Against the rules", "These would be refused if someone proposed them today."],
  untidy: ["Untidy values", "These are right but for their letter case or the space around them."],
  hidden_characters: ["Hidden characters", "These hold characters that cannot be seen."],
};
