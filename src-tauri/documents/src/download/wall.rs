//! Telling a consent page or a bot wall from the document that was asked for.

use std::sync::LazyLock;

use regex::bytes::Regex;

use crate::name;

/// The titles that walls are known by. HTML alone proves nothing: real filings are HTML too.
const WALLS: [&str; 9] = [
    "undeclared automated tool",
    "request rate threshold exceeded",
    "access denied",
    "just a moment",
    "attention required",
    "pardon our interruption",
    "are you a robot",
    "verify you are human",
    "request rejected",
];

static TITLE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i-u)<title[^>]*>([^<]{0,200})").expect("a pattern"));

/// What `content` is, if it is not the document.
pub(super) fn impostor(content: &[u8], pdf_expected: bool) -> Option<String> {
    if name::is_pdf(content) {
        return None;
    }
    let title = TITLE.captures(&content[..content.len().min(64 << 10)]);
    let title = title.map(|found| String::from_utf8_lossy(found[1].trim_ascii()).into_owned());
    let is_wall = |title: &str| WALLS.iter().any(|wall| title.to_lowercase().contains(wall));
    match title {
        Some(title) if pdf_expected || is_wall(&title) => {
            Some(format!("a web page titled {title:?}, probably a consent page or a bot wall,"))
        }
        _ => pdf_expected.then(|| "something that is not a PDF, perhaps a consent page,".into()),
    }
}
