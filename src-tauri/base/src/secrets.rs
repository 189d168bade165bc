//! Keeping what looks like a secret out of ledgers, logs and messages.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

const REDACTED: &str = "[REDACTED]";
const SECRET_KEYS: [&str; 7] =
    ["api_key", "apikey", "authorization", "cookie", "password", "session", "token"];

/// The first group is the label. A comparison, as in `session == 1`, is no assignment.
static SECRET: LazyLock<Regex> = LazyLock::new(|| {
    let label =
        r#"(?:api[_ -]?key|authorization|cookie|password|session|token)\\?["']?[ \t]*[:=][ \t]*"#;
    let value = r#"(?:(?:bearer|basic) +)?(?:\[REDACTED\]|"[^"]+"|'[^']+'|[^\s=,;"'][^\s,;]*)"#;
    Regex::new(&format!(
        r"(?i)({label}){value}|((?-u:\b)bearer +)[A-Za-z0-9._~+/=-]*[0-9._~+/=-][A-Za-z0-9._~+/=-]+"
    ))
    .expect("a pattern")
});

/// A password, key or cookie. It prints as redacted.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(transparent)]
pub struct Secret(String);

impl Secret {
    pub fn new(secret: impl Into<String>) -> Self {
        Self(secret.into())
    }

    pub fn expose(&self) -> &str {
        &self.0
    }

    /// For a server's words, which may repeat the secret with no label to know it by.
    pub fn hide_within(&self, json: &mut Value) {
        match json {
            // A shorter one would be found in ordinary words.
            Value::String(text) if self.0.len() >= 8 && text.contains(&self.0) => {
                *text = text.replace(&self.0, REDACTED);
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.hide_within(item)),
            Value::Object(object) => object.values_mut().for_each(|item| self.hide_within(item)),
            _ => {}
        }
    }
}

impl std::fmt::Debug for Secret {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(REDACTED)
    }
}

pub fn redact(text: &str) -> Cow<'_, str> {
    SECRET.replace_all(text, format!("${{1}}${{2}}{REDACTED}"))
}

pub fn redact_object(object: &mut Map<String, Value>) {
    for (key, value) in object {
        if is_secret_key(key) { *value = REDACTED.into() } else { redact_value(value) }
    }
}

pub fn holds_secret(value: &Value) -> bool {
    match value {
        Value::String(text) => SECRET.is_match(text),
        Value::Array(items) => items.iter().any(holds_secret),
        Value::Object(object) => {
            object.iter().any(|(key, value)| is_secret_key(key) || holds_secret(value))
        }
        _ => false,
    }
}

fn redact_value(value: &mut Value) {
    match value {
        Value::String(text) => *text = redact(text).into(),
        Value::Array(items) => items.iter_mut().for_each(redact_value),
        Value::Object(object) => redact_object(object),
        _ => {}
    }
}

fn is_secret_key(key: &str) -> bool {
    SECRET_KEYS.iter().any(|secret| key.eq_ignore_ascii_case(secret))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_secret_goes_and_its_label_stays() {
        for (text, expected) in [
            ("401: Authorization: Bearer abc; retry", "401: Authorization: [REDACTED]; retry"),
            ("sent bearer eyJ0.e30 twice", "sent bearer [REDACTED] twice"),
            (
                "ACCESS_TOKEN=abc&x=1 api_key = 'a b'",
                "ACCESS_TOKEN=[REDACTED] api_key = [REDACTED]",
            ),
            (r#"{"password": "a b"}"#, r#"{"password": [REDACTED]}"#),
            (
                "session == 1 ? bearer bonds : token_count",
                "session == 1 ? bearer bonds : token_count",
            ),
        ] {
            assert_eq!(redact(text), expected);
            assert_eq!(holds_secret(&json!([text])), text != expected);
            assert_eq!(redact(expected), expected);
        }
        let mut object = Map::from_iter([("inner".into(), json!({"Cookie": 1}))]);
        redact_object(&mut object);
        assert_eq!(object["inner"], json!({"Cookie": REDACTED}));
    }
}
