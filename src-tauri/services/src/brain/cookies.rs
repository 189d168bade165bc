//! A session's cookies: from the service's answer, or from a file that a person saved.

use std::collections::BTreeMap;
use std::path::Path;

use alpha_base::files;
use alpha_base::secrets::Secret;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{BrainError, Result};
use crate::http::Answer;

const SESSION_COOKIE: &str = "t";
const MAX_FILE_BYTES: u64 = 4 << 20;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Cookies(BTreeMap<String, Secret>);

impl Cookies {
    /// For a file that stays the session's home.
    pub(super) fn read_private(path: &Path) -> Result<Self> {
        let cookies = Self::read(path)?;
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::mode(&files::IoContext::doing(
            path.metadata(),
            "read",
            path,
        )?) & 0o077
            != 0
        {
            return Err(BrainError::CookieFile {
                path: path.into(),
                fault: "other users have access to it",
            });
        }
        Ok(cookies)
    }

    /// A browser's file holds other cookies too, and only the session's is worth keeping.
    pub(super) fn read_session(path: &Path) -> Result<Self> {
        let mut cookies = Self::read(path)?;
        cookies.0.retain(|name, _| name == SESSION_COOKIE);
        match cookies.is_empty() {
            true => {
                Err(BrainError::CookieFile { path: path.into(), fault: "it has no cookie named t" })
            }
            false => Ok(cookies),
        }
    }

    fn read(path: &Path) -> Result<Self> {
        let bad = |fault| BrainError::CookieFile { path: path.into(), fault };
        Self::parse(&files::read_input(path, MAX_FILE_BYTES)?).map_err(bad)
    }

    /// The fault never quotes the text.
    fn parse(text: &str) -> Result<Self, &'static str> {
        let json: Value = serde_json::from_str(text).map_err(|_| "it is not JSON")?;
        let pairs: Vec<_> =
            match json.get("cookies").filter(|inner| !inner.is_string()).unwrap_or(&json) {
                Value::Object(map) => {
                    map.iter().map(|(name, value)| (Some(&**name), value)).collect()
                }
                Value::Array(list) => {
                    list.iter().map(|one| (one["name"].as_str(), &one["value"])).collect()
                }
                _ => Vec::new(),
            };
        let is_text =
            |text: &&str| !text.is_empty() && !text.contains(|c: char| c == ';' || c.is_control());
        let cookie = |(name, value): (Option<&str>, &Value)| {
            Some((name.filter(is_text)?.into(), Secret::new(value.as_str().filter(is_text)?)))
        };
        match pairs.into_iter().map(cookie).collect::<Option<_>>().map(Self) {
            None => {
                Err("each cookie needs a name and a value, as one line of text with no semicolon")
            }
            Some(cookies) if cookies.is_empty() => Err("it holds no cookie"),
            Some(cookies) => Ok(cookies),
        }
    }

    /// A cookie replaces its namesake, since two of one name are refused.
    pub(super) fn take_from(&mut self, answer: &Answer) {
        let set = answer.headers.get_all("set-cookie").iter();
        for cookie in set.filter_map(|line| cookie::Cookie::parse(line.to_str().ok()?).ok()) {
            self.0.insert(cookie.name().into(), Secret::new(cookie.value()));
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn secrets(&self) -> impl Iterator<Item = &Secret> {
        self.0.values()
    }

    pub(super) fn header(&self) -> Secret {
        let pairs = self.0.iter().map(|(name, value)| format!("{name}={}", value.expose()));
        Secret::new(pairs.collect::<Vec<_>>().join("; "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_four_forms_mean_the_same() {
        let list = r#"[{"name": "t", "value": "old"}, {"name": "a", "value": "1", "path": "/"}, {"name": "t", "value": "2"}]"#;
        for form in [r#"{"t": "2", "a": "1"}"#, list] {
            for text in [form.to_owned(), format!(r#"{{"cookies": {form}, "origins": []}}"#)] {
                assert_eq!(Cookies::parse(&text).unwrap().header().expose(), "a=1; t=2");
            }
        }
        for text in [
            "",
            "[]",
            "{}",
            "7",
            r#"{"t": ""}"#,
            r#"{"t": 1}"#,
            r#"{"t": "a\r\nX: b"}"#,
            r#"[{"value": "a"}]"#,
        ] {
            assert!(Cookies::parse(text).is_err(), "{text}");
        }
    }
}
