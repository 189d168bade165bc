//! The words of a vocabulary that are probably slips for commoner ones.

use std::collections::HashMap;

use crate::rules::is_country;

/// Shorter words differ by a letter on purpose, as ETF and ETC do.
const SHORTEST_WORD: usize = 5;
const LONGEST_VALUE: usize = 60;
/// A slip is rarer than the word that was meant by at least this factor.
const RARER_BY: u32 = 2;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Meant {
    pub word: String,
    pub rows: u32,
    /// Otherwise the two are as common as each other, and a person must say which is right.
    pub is_plain: bool,
}

/// `counts` has each value with its number of rows. The time is linear in their number, since two
/// values are compared only if dropping a letter makes them the same.
pub(super) fn slips(counts: &HashMap<String, u32>) -> HashMap<String, Meant> {
    let mut values =
        Vec::from_iter(counts.iter().filter(|(value, _)| value.len() <= LONGEST_VALUE));
    values.sort_by(|a, b| b.1.cmp(a.1).then(a.0.cmp(b.0)));

    let mut right_by_stem = HashMap::<String, Vec<(&String, u32)>>::new();
    let mut slips = HashMap::new();
    for (value, &rows) in values {
        let stems = stems(&folded(value));
        let candidates = stems.iter().filter_map(|stem| right_by_stem.get(stem)).flatten();
        let is_meant = |&&(word, its_rows): &&(&String, u32)| {
            folded(word) == folded(value) || its_rows >= RARER_BY * rows && is_typo(value, word)
        };
        match candidates.filter(is_meant).max_by_key(|(_, rows)| rows).copied() {
            Some((word, its_rows)) => {
                slips.insert(
                    value.clone(),
                    Meant { word: word.clone(), rows: its_rows, is_plain: its_rows > rows },
                );
            }
            None => stems
                .into_iter()
                .for_each(|stem| right_by_stem.entry(stem).or_default().push((value, rows))),
        }
    }
    slips
}

/// Without what people vary freely: letter case, spaces and hyphens. A sign counts, as in "A-".
fn folded(value: &str) -> String {
    let value = value.trim().to_lowercase();
    let last = value.chars().count().saturating_sub(1);
    let joins_words =
        |&(at, c): &(usize, char)| c.is_whitespace() || "-_".contains(c) && at != 0 && at != last;
    value.chars().enumerate().filter(|one| !joins_words(one)).map(|(_, c)| c).collect()
}

/// The text itself, and the text without each one of its letters.
fn stems(text: &str) -> Vec<String> {
    let letters = text.char_indices().filter(|(_, c)| c.is_alphabetic());
    letters
        .map(|(at, c)| [&text[..at], &text[at + c.len_utf8()..]].concat())
        .chain([text.into()])
        .collect()
}

/// One letter of one long word is wrong, missing, extra or swapped with the next.
fn is_typo(value: &str, meant: &str) -> bool {
    let [ours, theirs] =
        [value, meant].map(|text| Vec::from_iter(text.split_whitespace().map(str::to_lowercase)));
    let mut differing = ours.iter().zip(&theirs).filter(|(a, b)| a != b);
    let is_close = |(a, b): (&String, &String)| {
        b.chars().count() >= SHORTEST_WORD
            && !a.contains(|c: char| c.is_ascii_digit())
            && strsim::osa_distance(a, b) == 1
    };
    ours.len() == theirs.len()
        && differing.next().is_some_and(is_close)
        && differing.next().is_none()
        && !is_country(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn meant(common: &str, rare: &str) -> Option<String> {
        let counts = HashMap::from([(common.into(), 40), (rare.into(), 1)]);
        slips(&counts).remove(rare).map(|meant| meant.word)
    }

    #[test]
    fn a_slip_is_traced_to_the_common_word() {
        for (common, rare) in [
            ("Equity", "Equtiy"),
            ("Equity", "Equity "),
            ("iShares", "Ishares"),
            ("Fixed Income", "fixed-income"),
            ("Fixed Income", "Fixed Incme"),
            ("Luxembourg", "Luxembourgh"),
            ("ETF", "etf"),
        ] {
            assert_eq!(meant(common, rare).as_deref(), Some(common), "{rare}");
        }
    }

    #[test]
    fn words_that_differ_on_purpose_are_left_alone() {
        for (common, rare) in [
            ("ETF", "ETC"),
            ("Ireland", "Iceland"),
            ("Share class A", "Share class B"),
            ("Bond 2030", "Bond 2031"),
            ("Monthly", "Bimonthly"),
            ("AA", "AA-"),
            ("1x", "-1x"),
        ] {
            assert_eq!(meant(common, rare), None, "{rare}");
        }
    }

    #[test]
    fn of_two_spellings_that_are_as_common_neither_is_the_plain_fix() {
        let counts = HashMap::from([("SPDR".into(), 2), ("Spdr".into(), 2)]);
        assert!(!slips(&counts)["Spdr"].is_plain);
    }
}
