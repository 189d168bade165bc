//! Where fund documents go, and how they are fetched.

use std::path::PathBuf;

use super::sources::Sources;
use super::{Folders, Key, Proxy, SettingsError};

const MIB: f64 = 1024.0 * 1024.0;

/// Several providers refuse anything that does not look like a browser.
const LIKE_A_BROWSER: &str = "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 \
                              (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct DocumentSettings {
    pub root: PathBuf,
    pub datasets_prefix: String,
    pub max_bytes: u64,
    pub user_agent: String,
    pub allow_hosts: Vec<String>,
    pub proxy: Proxy,
}

impl DocumentSettings {
    /// The defaults.
    pub fn under(root: PathBuf) -> Self {
        Self {
            root,
            datasets_prefix: r"Z:\DataSets".into(),
            max_bytes: 50 << 20,
            user_agent: LIKE_A_BROWSER.into(),
            allow_hosts: Vec::new(),
            proxy: Proxy::default(),
        }
    }

    pub(super) fn read(sources: &Sources, folders: &Folders) -> Result<Self, SettingsError> {
        let root =
            sources.path(Key::MaterialsRoot).unwrap_or_else(|| folders.data.join("Materials"));
        let defaults = Self::under(root);
        let max_bytes = sources.parsed(Key::DownloadMaxMb, "a number above 0", |text| {
            text.parse()
                .ok()
                .map(|megabytes: f64| (megabytes * MIB) as u64)
                .filter(|&bytes| bytes > 0)
        })?;
        let user_agent = sources.parsed(Key::UserAgent, "one line of text", |text| {
            (!text.contains(char::is_control)).then(|| text.to_owned())
        })?;
        Ok(Self {
            datasets_prefix: sources
                .text(Key::DatasetsPrefix)
                .map_or(defaults.datasets_prefix, Into::into),
            max_bytes: max_bytes.unwrap_or(defaults.max_bytes),
            user_agent: user_agent.unwrap_or(defaults.user_agent),
            allow_hosts: sources.list(Key::DownloadAllowHosts).unwrap_or_default(),
            proxy: Proxy::read(sources)?,
            root: defaults.root,
        })
    }
}
