//! One request, sent once, to exactly the address that was given.

use std::io::Read;
use std::time::Duration;

use alpha_base::settings::Proxy;
use reqwest::blocking::{Client, RequestBuilder};
use reqwest::header::HeaderMap;
use serde_json::Value;
use url::Url;

const MAX_BODY_BYTES: u64 = 64 << 20;
const MAX_SAID_CHARS: usize = 400;

pub(crate) struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    /// Null for one that is empty or not JSON.
    pub body: Value,
}

pub(crate) struct Unanswered {
    /// Only a failure to connect proves that the server saw nothing.
    pub may_have_arrived: bool,
    pub timed_out: bool,
    pub cause: String,
}

/// Each request gets a new connection, or one that had gone stale would look like a lost answer.
pub(crate) fn client(base: &Url, proxy: &Proxy, timeout: Duration) -> Result<Client, Unanswered> {
    #[expect(deprecated, reason = "the alternative builds aws-lc, a second crypto library")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let client = Client::builder()
        .user_agent(concat!("alpha-desk/", env!("CARGO_PKG_VERSION")))
        .redirect(reqwest::redirect::Policy::none())
        .retry(reqwest::retry::never())
        .pool_max_idle_per_host(0)
        .connect_timeout(timeout / 2)
        .timeout(timeout);
    Ok(match proxy.to_reach(base) {
        Some(proxy) => client.proxy(reqwest::Proxy::all(proxy)?),
        None => client.no_proxy(),
    }
    .build()?)
}

/// `path` below whatever path `base` has.
pub(crate) fn below(base: &Url, path: &str) -> Url {
    let mut url = base.clone();
    url.set_path(&format!("{}{path}", base.path().trim_end_matches('/')));
    url
}

pub(crate) fn send(request: RequestBuilder) -> Result<Answer, Unanswered> {
    let response = request.send()?;
    let (status, headers) = (response.status().as_u16(), response.headers().clone());
    let mut body = Vec::new();
    match response.take(MAX_BODY_BYTES).read_to_end(&mut body) {
        // All that a 201 has to say is in its head.
        Err(error) if status != 201 => {
            Err(Unanswered { may_have_arrived: true, timed_out: false, cause: error.to_string() })
        }
        _ => {
            Ok(Answer { status, headers, body: serde_json::from_slice(&body).unwrap_or_default() })
        }
    }
}

impl Answer {
    pub(crate) fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    pub(crate) fn number(&self, header: &str) -> Option<f64> {
        self.header(header)?.trim().parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// The words of an error, whichever of the many shapes it has.
    pub(crate) fn said(&self) -> String {
        words(&self.body).chars().take(MAX_SAID_CHARS).collect()
    }
}

fn words(body: &Value) -> String {
    let named = ["detail", "message", "error"].into_iter().find_map(|key| body.get(key));
    match named.unwrap_or(body) {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(words).collect::<Vec<_>>().join(" "),
        inner @ Value::Object(_) if named.is_some() => words(inner),
        Value::Object(fields) => {
            let each = fields.iter().map(|(key, value)| format!("{key}: {}", words(value)));
            each.collect::<Vec<_>>().join(" ")
        }
        other => other.to_string(),
    }
}

impl From<reqwest::Error> for Unanswered {
    fn from(error: reqwest::Error) -> Self {
        let causes =
            std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source());
        Self {
            may_have_arrived: !error.is_connect() && !error.is_builder(),
            timed_out: error.is_timeout(),
            cause: causes.last().map(ToString::to_string).unwrap_or_default(),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn every_shape_of_error_gives_its_words() {
        for (body, expected) in [
            (json!({"detail": "Not found."}), "Not found."),
            (json!(["Invalid query", "Too high"]), "Invalid query Too high"),
            (
                json!({"settings": {"universe": ["No such choice."]}}),
                "settings: universe: No such choice.",
            ),
            (json!({"error": {"message": "Bad key", "code": 7}}), "Bad key"),
            (Value::Null, ""),
        ] {
            assert_eq!(words(&body), expected);
        }
    }
}
