//! A caller's text: quoting it back, searching for it, and guessing what it meant.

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
