//! The one place from which a request leaves for BRAIN.

use std::time::Duration;

use alpha_base::secrets::Secret;
use alpha_base::settings::BrainSettings;
use reqwest::Method;
use reqwest::blocking::Client;
use reqwest::header::{ACCEPT, COOKIE};
use serde_json::Value;
use url::Url;

use super::cookies::Cookies;
use super::{BrainError, Result};
use crate::http::{self, Answer};

/// Whatever the service says, it is not asked more often than this.
const SHORTEST_WAIT: Duration = Duration::from_millis(50);

pub(super) struct Wire {
    client: Client,
    base: Url,
    longest_wait: Duration,
}

#[derive(Clone, Copy)]
pub(super) enum Proof<'a> {
    Cookies(&'a Cookies),
    Password(&'a str, &'a Secret),
}

impl Wire {
    pub(super) fn new(settings: &BrainSettings) -> Result<Self> {
        let (base, longest_wait) = (settings.base_url.clone(), settings.longest_wait);
        Ok(Self {
            client: http::client(&base, &settings.proxy, settings.timeout)?,
            base,
            longest_wait,
        })
    }

    pub(super) fn url(&self, path: &str) -> Url {
        http::below(&self.base, path)
    }

    /// An address that the service gave.
    pub(super) fn resolve(&self, location: &str) -> Result<Url> {
        let url = self.base.join(location).ok().filter(|url| is_in_bounds(&self.base, url));
        url.ok_or_else(|| BrainError::OutOfBounds(format!("{location:.200}")))
    }

    pub(super) fn send(
        &self,
        method: Method,
        url: &Url,
        proof: Proof,
        body: Option<&Value>,
    ) -> Result<Answer> {
        if !is_in_bounds(&self.base, url) {
            return Err(BrainError::OutOfBounds(url.to_string()));
        }
        let request = self.client.request(method.clone(), url.clone());
        let request = request.header(ACCEPT, "application/json;version=2.0");
        let request = match proof {
            Proof::Cookies(cookies) if cookies.is_empty() => request,
            Proof::Cookies(cookies) => request.header(COOKIE, cookies.header().expose()),
            Proof::Password(email, password) => request.basic_auth(email, Some(password.expose())),
        };
        let mut answer =
            http::send(body.into_iter().fold(request, |request, body| request.json(body)))?;
        tracing::debug!(%method, path = url.path(), status = u64::from(answer.status), "BRAIN answered");
        match proof {
            Proof::Cookies(cookies) => {
                cookies.secrets().for_each(|secret| secret.hide_within(&mut answer.body))
            }
            Proof::Password(_, password) => password.hide_within(&mut answer.body),
        }
        Ok(answer)
    }

    /// The answer's `Retry-After`, or else `usual` seconds, within the settings' bound.
    pub(super) fn wait(&self, answer: Option<&Answer>, usual: f64) -> Duration {
        let seconds = answer.and_then(|answer| answer.number("retry-after")).unwrap_or(usual);
        Duration::from_secs_f64(seconds.clamp(0.0, self.longest_wait.as_secs_f64()))
            .max(SHORTEST_WAIT)
    }
}

/// An ID that the service gave, if it can only ever be one step of a path.
pub(super) fn plain_id(id: &str) -> Option<&str> {
    let is_plain = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    (is_plain && (1..=128).contains(&id.len())).then_some(id)
}

/// No path of the service has an escape in it, so none can hide a submission behind one.
fn is_in_bounds(base: &Url, url: &Url) -> bool {
    let path = url.path().to_ascii_lowercase();
    url.origin() == base.origin()
        && url.username().is_empty()
        && !path.contains('%')
        && !path.contains("submit")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_address_leads_to_a_submission_or_another_host() {
        let base = Url::parse("http://127.0.0.1:9").unwrap();
        let allows = |location| is_in_bounds(&base, &base.join(location).unwrap());
        assert!(allows("/authentication/persona?inquiry=inq_1"));
        for location in [
            "/alphas/a/submit",
            "/alphas/a/SUBMIT/",
            "/alphas/a/%73ubmit",
            "/authentication/../alphas/a/sub\tmit",
            "//127.0.0.1:10/authentication",
            "https://127.0.0.1:9/authentication",
        ] {
            assert!(!allows(location), "{location}");
        }
        assert_eq!(["a/b", "..", "a?b", ""].map(plain_id), [None; 4]);
    }
}
