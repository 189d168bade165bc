//! File names that are safe on every system, since a team may share one folder between them.

const MAX_CHARS: usize = 150;
/// File systems allow 255, and a date and a count may still be added.
const MAX_BYTES: usize = 220;
const LONGEST_EXTENSION: usize = 10;

/// One part of a path, or `None` if nothing is left of it.
pub(crate) fn cleaned(text: &str) -> Option<String> {
    // A direction mark could make `fdp.exe` read as `exe.pdf`.
    let is_unsafe = |c: char| {
        c.is_control()
            || r#"\/:*?"<>|"#.contains(c)
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let text = text.replace(is_unsafe, "_");
    let text = text.trim_matches([' ', '.']);
    (!text.is_empty()).then(|| format!("{}{text}", if is_device(text) { "_" } else { "" }))
}

/// The name to store `content` under. Cutting a long one keeps its extension.
pub(crate) fn for_file(wanted: &str, content: &[u8], content_type: &str) -> String {
    let mut name = cleaned(wanted).unwrap_or_else(|| "document".into());
    let extension = split(&name).1.to_ascii_lowercase();
    let is_bare = !extension.contains(|c: char| c.is_ascii_alphabetic());
    name += match content_type {
        _ if is_pdf(content) && extension != ".pdf" => ".pdf",
        "text/html" | "application/xhtml+xml" if is_bare => ".html",
        "text/plain" if is_bare => ".txt",
        _ => "",
    };
    let (stem, extension) = split(&name);
    let stem: String = stem.chars().take(MAX_CHARS - extension.chars().count()).collect();
    let stem = &stem[..stem.floor_char_boundary(MAX_BYTES - extension.len())];
    format!("{}{extension}", stem.trim_end_matches([' ', '.']))
}

/// The stem, and the extension with its dot.
pub(crate) fn split(name: &str) -> (&str, &str) {
    let dot = name.rfind('.').filter(|dot| name.len() - dot <= LONGEST_EXTENSION);
    name.split_at(dot.unwrap_or(name.len()))
}

/// Readers allow junk before the signature.
pub(crate) fn is_pdf(content: &[u8]) -> bool {
    content[..content.len().min(1024)].windows(5).any(|bytes| bytes == b"%PDF-")
}

/// Windows takes these for devices, whatever their extension.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_uppercase();
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
    ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&&*stem)
        || port.is_some_and(|port| port.chars().count() == 1 && port.contains(char::is_numeric))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_cleaned_and_take_their_extension_from_the_bytes() {
        for (wanted, content, content_type, expected) in [
            ("R&D: a/b?.pdf", "%PDF-1.7", "", "R&D_ a_b_.pdf"),
            (" ..hidden. ", "text", "text/plain", "hidden.txt"),
            ("...", "<p>", "text/html", "document.html"),
            ("2026.01.31", "\n%PDF-1.4", "application/octet-stream", "2026.01.31.pdf"),
            ("get.aspx", "%PDF-1.4", "text/html", "get.aspx.pdf"),
            ("KID.PDF", "%PDF-1.4", "application/pdf", "KID.PDF"),
            ("holdings.csv", "a,b", "text/plain", "holdings.csv"),
            ("nul.pdf", "%PDF-", "", "_nul.pdf"),
            ("com1", "", "", "_com1"),
        ] {
            assert_eq!(for_file(wanted, content.as_bytes(), content_type), expected);
        }
    }

    #[test]
    fn a_long_name_keeps_its_extension() {
        assert_eq!(for_file(&"a".repeat(300), b"%PDF-", ""), format!("{}.pdf", "a".repeat(146)));
        assert_eq!(for_file(&"基".repeat(140), b"%PDF-", ""), format!("{}.pdf", "基".repeat(72)));
    }
}
