//! The rules that need nothing but the value itself.

use super::Rule;
use super::identifiers::{self, Flaw};

const WEB_ARCHIVES: [&str; 3] = ["archive.org", "archive.ph", "archive.today"];

/// The text to store, or what is wrong with `text`, which is already trimmed.
pub(super) fn normalise(rule: Rule, text: &str) -> Result<String, &'static str> {
    let identifier = |check: fn(&str) -> Result<(), Flaw>| {
        let code = text.to_ascii_uppercase();
        match check(&code) {
            Ok(()) => Ok(code),
            Err(Flaw::Shape) => Err("has the wrong length or characters"),
            Err(Flaw::CheckDigit) => Err("fails its check digit"),
        }
    };
    match rule {
        Rule::Vocabulary | Rule::Text | Rule::Notes => Ok(text.into()),
        _ if text.is_empty() => Err("is empty (null clears a value)"),
        Rule::Cusip => identifier(identifiers::cusip),
        Rule::Isin => identifier(identifiers::isin),
        Rule::Sedol => identifier(identifiers::sedol),
        Rule::Lei => identifier(identifiers::lei),
        Rule::Figi => identifier(identifiers::figi),
        Rule::Mic => identifier(identifiers::mic),
        Rule::Url => web_address(text).map(|()| text.into()),
        Rule::Date if !has_shape(text, "0000.00.00") => Err("is spelt another way"),
        Rule::Date if jiff::civil::Date::strptime("%Y.%m.%d", text).is_err() || text < "0001" => {
            Err("is not in the calendar")
        }
        Rule::Stamp if !has_shape(text, "0000.00.00 00:00:00") => Err("is spelt another way"),
        Rule::ReviewStamp if !has_shape(text, "0000-00-00 00:00:00") => Err("is spelt another way"),
        Rule::Date | Rule::Stamp | Rule::ReviewStamp | Rule::Ric | Rule::Response | Rule::Flag => {
            Ok(text.into())
        }
    }
}

fn web_address(text: &str) -> Result<(), &'static str> {
    // The parser forgives missing slashes and line breaks, but the text is stored as it came.
    let as_written = text.split_once("://").is_some_and(|(scheme, rest)| {
        ["http", "https"].contains(&&*scheme.to_ascii_lowercase())
            && !rest.starts_with(['/', '\\'])
            && !rest.contains(char::is_control)
    });
    let url = url::Url::parse(text).ok().filter(|_| as_written);
    let host = url.as_ref().and_then(url::Url::host_str).ok_or("is not a web address")?;
    if WEB_ARCHIVES.iter().any(|archive| host.trim_end_matches('.').ends_with(archive)) {
        return Err("points into a web archive");
    }
    Ok(())
}

/// In `shape`, `0` stands for any digit.
fn has_shape(text: &str, shape: &str) -> bool {
    text.bytes().map(|byte| if byte.is_ascii_digit() { b'0' } else { byte }).eq(shape.bytes())
}
