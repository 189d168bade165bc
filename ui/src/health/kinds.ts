import type { HealthCode } from "../backend";

/** Each kind of finding: its title, and what it means. */
export const KINDS: Record<HealthCode, readonly [string, string]> = {
  contradicted_by_documents: [
    "Contradicted by documents",
    "The row’s own document gives a different value.",
  ],
  bad_check_digit: ["Bad check digits", "One character of each of these is probably mistyped."],
  bad_identifier: [
    "Malformed identifiers",
    "These identifiers have the wrong length or the wrong characters.",
  ],
  shared_identifier: [
    "Shared identifiers",
    "Several rows have the same identifier. That is right only for listings of the same security.",
  ],
  isin_disagrees_with_cusip: [
    "ISIN and CUSIP disagree",
    "An American or Canadian ISIN should contain the CUSIP, but these do not.",
  ],
  impossible_date: ["Impossible dates", "These dates do not exist."],
  closed_before_inception: ["Closed before launch", "One of the two dates must be wrong."],
  date_in_future: ["Dates in the future", "These dates are later than today."],
  misspelt_date: ["Misspelt dates", "These are not written as the column’s other dates are."],
  broken_reference: ["Broken references", "These name a row that the other table does not have."],
  near_duplicate: ["Near-duplicate words", "Each is probably a misspelling of a more common word."],
  breaks_rule: ["Against the rules", "These would be refused if someone proposed them today."],
  untidy: [
    "Untidy values",
    "These have capital letters in the wrong places, or extra spaces around them.",
  ],
  hidden_characters: ["Hidden characters", "These hold characters that cannot be seen."],
};
