//! The name that a server gives a document: in a header, in the path, or in the query.

use std::sync::LazyLock;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use percent_encoding::{percent_decode, percent_decode_str};
use regex::bytes::Regex;
use url::Url;

use crate::name;

const DOCUMENT_EXTENSIONS: [&str; 9] =
    [".pdf", ".html", ".htm", ".txt", ".csv", ".xls", ".xlsx", ".docx", ".xml"];

/// A parameter of RFC 6266, whose value is quoted or runs to the next semicolon.
static PARAMETER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?-u)([\w*-]+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^;]*))"#).expect("a pattern")
});

pub(super) fn from_disposition(header: &[u8]) -> Option<String> {
    let value = |wanted: &[u8]| {
        let mut found = PARAMETER.captures_iter(header);
        let found = found.find(|found| found[1].eq_ignore_ascii_case(wanted))?;
        Some(found.get(2).or(found.get(3))?.as_bytes().trim_ascii())
    };
    let plain = || {
        // Servers send raw UTF-8 as often as the Latin-1 that the standard asks for.
        let bytes = value(b"filename")?;
        let encoding = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
        Some(encoding.decode(bytes).0.replace("\\\"", "\"").replace(r"\\", r"\"))
    };
    let named = |name: &String| !name.trim().is_empty();
    value(b"filename*").and_then(extended).filter(named).or_else(plain).filter(named)
}

/// RFC 8187: `charset'language'percent-encoded`.
fn extended(value: &[u8]) -> Option<String> {
    let mut parts = value.splitn(3, |&byte| byte == b'\'');
    let encoding = Encoding::for_label(parts.next()?)?;
    Some(encoding.decode(&percent_decode(parts.nth(1)?).collect::<Vec<_>>()).0.into_owned())
}

/// The path's last segment, unless only the query names a document.
pub(super) fn from_url(url: &Url) -> String {
    let last = |path: &str| path.rsplit('/').next().unwrap_or_default().to_owned();
    let in_path = percent_decode_str(&last(url.path())).decode_utf8_lossy().into_owned();
    if is_document(&in_path) {
        return in_path;
    }
    let parameter = |wanted: &str| {
        url.query_pairs().find(|(key, _)| key.eq_ignore_ascii_case(wanted)).map(|(_, value)| value)
    };
    let spelt_out = url.query_pairs().map(|(_, value)| last(value.split('?').next().unwrap_or("")));
    let in_parts = parameter("fileName").map(|stem| match parameter("fileType") {
        Some(kind) => format!("{stem}.{kind}"),
        None => stem.into_owned(),
    });
    spelt_out.filter(|name| is_document(name)).chain(in_parts).next().unwrap_or(in_path)
}

fn is_document(name: &str) -> bool {
    DOCUMENT_EXTENSIONS.contains(&&*name::split(name).1.to_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headers_as_servers_really_send_them() {
        let cases: [(&[u8], _); 9] = [
            (b"attachment; filename=kid.pdf;", Some("kid.pdf")),
            (b"attachment;FileName = \"a; \\\"b\\\".pdf\"; size=1", Some("a; \"b\".pdf")),
            (b"attachment; filename*=iso-8859-1'fr'Fran%E7ais.txt", Some("Français.txt")),
            (b"inline; filename=\"EUR.pdf\"; filename*=UTF-8''%E2%82%AC.pdf", Some("€.pdf")),
            (b"inline; filename*=nonsense; filename=plain.pdf", Some("plain.pdf")),
            (b"inline; name=\"filename=no.pdf\"; filename=yes.pdf", Some("yes.pdf")),
            ("attachment; filename=\"Żółć.pdf\"".as_bytes(), Some("Żółć.pdf")),
            (b"attachment; filename=Fran\xe7ais.pdf", Some("Français.pdf")),
            (b"attachment; filename=\"\"", None),
        ];
        for (header, expected) in cases {
            assert_eq!(from_disposition(header).as_deref(), expected);
        }
    }

    #[test]
    fn the_query_names_a_document_only_when_the_path_does_not() {
        for (rest, expected) in [
            ("a/R%26D%20Fund.pdf?other=x.pdf", "R&D Fund.pdf"),
            ("stream-document?x=1&iframeUrlOverride=%2Fus%2Fp-ivv.pdf%3Fv%3D2", "p-ivv.pdf"),
            ("15065.ajax?fileType=csv&fileName=EUNL_holdings", "EUNL_holdings.csv"),
            ("download/asset/6f1c?lang=en", "6f1c"),
            ("", ""),
        ] {
            assert_eq!(from_url(&format!("https://example.com/{rest}").parse().unwrap()), expected);
        }
    }
}
