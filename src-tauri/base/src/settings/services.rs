//! The settings of BRAIN and of the language model.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use serde_json::Number;
use url::Url;

use super::sources::Sources;
use super::{Folders, Key, Proxy, SettingsError, is_loopback};
use crate::secrets::Secret;

const BRAIN_DOMAIN: &str = "worldquantbrain.com";
const A_TIMEOUT: &str = "a number of seconds above 0, up to 900";
const A_MODEL_ADDRESS: &str = "an http or https address, with no user name, query or fragment";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BrainSettings {
    pub base_url: Url,
    pub proxy: Proxy,
    pub session_file: Option<PathBuf>,
    pub timeout: Duration,
    /// No `Retry-After` is obeyed for longer.
    pub longest_wait: Duration,
    pub page_pause: Duration,
    pub paths: BrainPaths,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BrainPaths {
    pub authentication: String,
    pub datasets: String,
    pub fields: String,
    pub operators: String,
    /// With none, the settings come from `OPTIONS` on the path of simulations.
    pub settings: Option<String>,
    pub simulations: String,
    pub alphas: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LlmSettings {
    pub base_url: Url,
    pub proxy: Proxy,
    /// No request is made until a person names one.
    pub model: Option<String>,
    pub api_key: Option<Secret>,
    pub temperature: Number,
    pub timeout: Duration,
}

impl BrainSettings {
    pub(super) fn read(sources: &Sources) -> Result<Self, SettingsError> {
        let path = |key, usual: &str| {
            let expected = "a plain path that starts with / and has nothing to do with submitting";
            Ok::<_, SettingsError>(
                sources.parsed(key, expected, plain_path)?.unwrap_or(usual.into()),
            )
        };
        let wait = |key, usual| {
            let found = sources.parsed(key, "a number of seconds from 0 to 300", |text| {
                seconds_in(0.0..=300.0, text)
            })?;
            Ok::<_, SettingsError>(found.unwrap_or(Duration::from_secs(usual)))
        };
        let expected = "an https address at worldquantbrain.com, or an address on this computer";
        let base_url = sources.parsed(Key::LabBrainBaseUrl, expected, brain_address)?;
        Ok(Self {
            base_url: base_url.unwrap_or_else(|| usual("https://api.worldquantbrain.com")),
            proxy: Proxy::read(sources)?,
            session_file: sources.path(Key::LabBrainSessionFile),
            timeout: timeout(sources, Key::LabBrainTimeoutSeconds)?,
            longest_wait: wait(Key::LabBrainMaxRetryAfterSeconds, 60)?,
            page_pause: wait(Key::LabBrainFieldsPagePauseSeconds, 1)?,
            paths: BrainPaths {
                authentication: path(Key::LabBrainAuthenticationPath, "/authentication")?,
                datasets: path(Key::LabBrainDatasetsPath, "/data-sets")?,
                fields: path(Key::LabBrainFieldsPath, "/data-fields")?,
                operators: path(Key::LabBrainOperatorsPath, "/operators")?,
                // Old settings files spell out `/settings`, which the service does not have.
                settings: Some(path(Key::LabBrainSettingsPath, "/settings")?)
                    .filter(|path| path != "/settings"),
                simulations: path(Key::LabBrainSimulationsPath, "/simulations")?,
                alphas: path(Key::LabBrainAlphasPath, "/alphas")?,
            },
        })
    }
}

impl LlmSettings {
    pub(super) fn read(sources: &Sources) -> Result<Self, SettingsError> {
        let base_url = sources.parsed(Key::LabLlmBaseUrl, A_MODEL_ADDRESS, address)?;
        let temperature =
            sources.parsed(Key::LabLlmTemperature, "a number from 0 to 2", |text| {
                Number::from_f64(text.parse().ok().filter(|heat| (0.0..=2.0).contains(heat))?)
            })?;
        Ok(Self {
            base_url: base_url.unwrap_or_else(|| usual("https://api.openai.com/v1")),
            proxy: Proxy::read(sources)?,
            model: sources.text(Key::LabLlmModel).map(Into::into),
            api_key: sources.text(Key::LabLlmApiKey).map(Secret::new),
            temperature: temperature.unwrap_or(0.into()),
            timeout: timeout(sources, Key::LabLlmTimeoutSeconds)?,
        })
    }

    /// Saves the endpoint and the model in the per-user file, and returns the endpoint.
    pub fn save(folders: &Folders, base_url: &str, model: &str) -> Result<Url, SettingsError> {
        let url = address(base_url.trim()).ok_or_else(|| SettingsError::Invalid {
            key: Key::LabLlmBaseUrl,
            value: base_url.rsplit('@').next().unwrap_or_default().into(),
            place: "the form".into(),
            expected: A_MODEL_ADDRESS,
        })?;
        folders.save_setting(Key::LabLlmBaseUrl, url.as_str())?;
        folders.save_setting(Key::LabLlmModel, model.trim())?;
        Ok(url)
    }
}

fn usual(url: &str) -> Url {
    url.parse().expect("a valid address")
}

fn address(text: &str) -> Option<Url> {
    Url::parse(text).ok().filter(|url| {
        matches!(url.scheme(), "http" | "https")
            && url.username().is_empty()
            && [url.password(), url.query(), url.fragment()] == [None; 3]
    })
}

fn brain_address(text: &str) -> Option<Url> {
    let is_brain = |name: &str| {
        name.strip_suffix(BRAIN_DOMAIN).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    };
    address(text).filter(|url| {
        let is_theirs = url.scheme() == "https" && url.domain().is_some_and(is_brain);
        (is_theirs || is_loopback(url)) && plain_path(url.path()).is_some()
    })
}

fn plain_path(text: &str) -> Option<String> {
    let is_plain = text.starts_with('/')
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "/-_.~".contains(c))
        && !text.contains("..")
        && !text.to_ascii_lowercase().contains("submit");
    is_plain.then(|| text.into())
}

fn seconds_in(range: RangeInclusive<f64>, text: &str) -> Option<Duration> {
    text.parse().ok().filter(|seconds| range.contains(seconds)).map(Duration::from_secs_f64)
}

fn timeout(sources: &Sources, key: Key) -> Result<Duration, SettingsError> {
    let found = sources.parsed(key, A_TIMEOUT, |text| seconds_in(0.001..=900.0, text))?;
    Ok(found.unwrap_or(Duration::from_secs(60)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cookie_can_go_only_to_the_platform_or_to_this_computer() {
        for (url, is_allowed) in [
            ("https://api.worldquantbrain.com", true),
            ("https://WorldQuantBrain.com/v2/", true),
            ("http://127.0.0.1:8080", true),
            ("http://[::1]:8080", true),
            ("http://localhost:8080", true),
            ("http://api.worldquantbrain.com", false),
            ("https://notworldquantbrain.com", false),
            ("https://worldquantbrain.com.example.org", false),
            ("https://api.worldquantbrain.com@example.org", false),
            ("https://me:pw@api.worldquantbrain.com", false),
            ("https://api.worldquantbrain.com/?a=1", false),
            ("https://api.worldquantbrain.com/#a", false),
            ("https://api.worldquantbrain.com/alphas/a/%73ubmit", false),
            ("http://localhost.example.org", false),
            ("http://10.0.0.5", false),
        ] {
            assert_eq!(brain_address(url).is_some(), is_allowed, "{url}");
        }
    }

    #[test]
    fn a_path_cannot_lead_elsewhere_or_to_a_submission() {
        assert!(plain_path("/v2/data-sets").is_some());
        for path in
            ["sims", "/a/../b", "/http://x", "/a/SUBMIT", "/a/%73ubmit", "/a/sub\tmit", "/a?b"]
        {
            assert_eq!(plain_path(path), None, "{path}");
        }
    }
}
