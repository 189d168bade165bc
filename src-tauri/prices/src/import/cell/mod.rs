//! What one cell's text means.

pub(super) mod date;
pub(super) mod number;
pub(super) mod symbol;

use unicode_normalization::UnicodeNormalization;

/// Trimmed, and with full-width letters and digits, no-break spaces and accents in their usual form.
pub(super) fn plain(cell: &[u8]) -> Option<String> {
    let text = str::from_utf8(cell).ok()?.trim_matches(|c: char| c.is_whitespace() || c == '\0');
    // Excel's way to keep a cell as text, and the quotes that follow a separator and a space.
    let quoted =
        text.trim_start_matches('=').strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    let text = quoted.unwrap_or(text).trim();
    Some(if text.is_ascii() { text.into() } else { text.nfkc().collect() })
}

/// Whether it is one of the ways to say that there is no value.
pub(super) fn is_gap(text: &str) -> bool {
    const WORDS: [&str; 16] = [
        "", "-", "--", "–", "—", ".", "n/a", "n.a.", "na", "nan", "nat", "null", "none", "<na>",
        "inf", "infinity",
    ];
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    // A spreadsheet's errors, and Bloomberg's `#N/A Requesting Data...`.
    text.starts_with('#') || WORDS.iter().any(|word| unsigned.eq_ignore_ascii_case(word))
}

/// For a message.
pub(super) fn quoted(cell: &[u8]) -> String {
    format!("{:?}", format!("{:.40}", String::from_utf8_lossy(cell)))
}
