//! Numbers in messages.

use std::fmt::Display;

/// "1 edit" or "2 edits", for a noun whose plural adds an s.
pub fn count(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// With commas between the thousands.
pub fn grouped(number: impl Into<u64>) -> String {
    match number.into() {
        number @ ..1000 => number.to_string(),
        number => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_and_only_one_is_singular() {
        assert_eq!(
            [0_u32, 1, 999, 1001, 2_000_050].map(|number| count(grouped(number), "day")),
            ["0 days", "1 day", "999 days", "1,001 days", "2,000,050 days"]
        );
    }
}
