//! Text in messages and searches: quoting a caller, guessing what they meant, and naming a column.

use crate::{Result, ReviewError};

const MAX_SEARCH_BYTES: usize = 1024;

/// Enough of a caller's text to recognise it in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// A rank for suggestions: higher when one text holds the other, and then when they are spelt alike.
pub fn likeness(a: &str, b: &str) -> (bool, u32) {
    let [a, b] = [a, b].map(|text| excerpt(text).to_lowercase());
    let overlaps = a.len().min(b.len()) > 2 && (a.contains(&b) || b.contains(&a));
    (overlaps, (strsim::jaro_winkler(&a, &b) * 1000.0) as u32)
}

pub(crate) fn search_words(text: &str) -> Result<Vec<&str>> {
    if text.len() > MAX_SEARCH_BYTES {
        return Err(ReviewError::TooMuch { what: "bytes in a search", limit: MAX_SEARCH_BYTES });
    }
    Ok(text.split_whitespace().collect())
}

/// Whether two names differ only in letter case and in the space around them.
pub(crate) fn is_same_name(a: &str, b: &str) -> bool {
    a.trim().to_lowercase() == b.trim().to_lowercase()
}

/// A column's name for use in a sentence: "inception date" for `InceptionDate`.
pub(crate) fn column_in_words(name: &str) -> String {
    let spoken = |word: String| match word.chars().skip(1).any(char::is_uppercase) {
        true => word,
        false => word.to_lowercase(),
    };
    match Vec::from_iter(words_in_name(name).into_iter().map(spoken)) {
        words if words.is_empty() => excerpt(name),
        words => excerpt(&words.join(" ")),
    }
}

/// `FundURL` gives "Fund" and "URL", and `fund_url` gives "fund" and "url".
pub(crate) fn words_in_name(name: &str) -> Vec<String> {
    let letters = Vec::from_iter(name.chars());
    let mut spaced = String::new();
    for (at, &letter) in letters.iter().enumerate() {
        let before = at.checked_sub(1).map_or(' ', |before| letters[before]);
        let next_is_small = letters.get(at + 1).is_some_and(|next| next.is_lowercase());
        if letter.is_uppercase() && (before.is_lowercase() || next_is_small) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphanumeric() { letter } else { ' ' });
    }
    spaced.split_whitespace().map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_is_named_as_a_person_would_say_it() {
        assert_eq!(
            ["InceptionDate", "unit_price", "ISIN", "ISINSource", "%"].map(column_in_words),
            ["inception date", "unit price", "ISIN", "ISIN source", "%"]
        );
    }
}
