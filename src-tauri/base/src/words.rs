//! Numbers in messages.

use std::fmt::Display;

/// "1 edit" or "2 edits", for a noun whose plural adds an s.
pub fn count(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}
