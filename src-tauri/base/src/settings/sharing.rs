//! Handing settings to a colleague, as a `.env` file with nothing secret or personal in it.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;
use strum::VariantArray;

use super::file::{our_keys, read_settings_file};
use super::sources::Sources;
use super::{Environment, Folders, Key, ReviewMode, SettingsError, dotenv};
use crate::{files, secrets};

const HEADING: &str = "# Settings for Alpha Desk. Choose this file in its setup.\n";

/// A file of settings, for a person to read before it is used.
#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct Shared {
    pub settings: Vec<SharedSetting>,
    /// The keys that are never taken from another's file.
    pub left_out: Vec<String>,
    /// It would have proposals approved as they arrive, which is a question of its own.
    pub auto_approval: bool,
}

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct SharedSetting {
    #[serde(skip)]
    key: Key,
    pub name: String,
    pub value: String,
    /// It names a program to run, here or on the origin's host, or gives one its arguments.
    pub runs_a_program: bool,
}

impl Key {
    fn is_the_teams(self) -> bool {
        use Key::*;
        self.runs_a_program()
            || matches!(
                self,
                DbOrigin
                    | TeamRecord
                    | DbMaxAge
                    | SyncTimeout
                    | Tables
                    | Review
                    | MaterialsRoot
                    | DatasetsPrefix
                    | DownloadMaxMb
                    | DownloadAllowHosts
                    | UserAgent
                    | Proxy
                    | ProxyExcept
                    | PromptsDir
                    | LabLlmBaseUrl
                    | LabLlmModel
                    | LabLlmTemperature
            )
    }

    fn runs_a_program(self) -> bool {
        use Key::*;
        matches!(self, Ssh | Sqlite3Rsync | SyncArgs | SyncVerbosity | RemoteExe | RemoteSqlite3)
    }
}

impl Shared {
    /// `${NAME}` is not looked up, so that the file cannot draw a secret out of the environment.
    pub fn read(file: &Path) -> Result<Self, SettingsError> {
        let mut values =
            dotenv::parse(&read_settings_file(file)?.unwrap_or_default(), &BTreeMap::new()).values;
        let take = |&key: &Key| {
            let name = key.to_string();
            Some(SharedSetting {
                key,
                value: values.remove(&name)?,
                name,
                runs_a_program: key.runs_a_program(),
            })
        };
        let settings: Vec<_> =
            Key::VARIANTS.iter().filter(|key| key.is_the_teams()).filter_map(take).collect();
        let auto_approval = settings.iter().any(SharedSetting::is_auto_approval);
        match settings.is_empty() {
            true => Err(SettingsError::NothingToImport(file.into())),
            false => {
                Ok(Self { settings, left_out: our_keys(&values).cloned().collect(), auto_approval })
            }
        }
    }

    pub fn values(&self, with_auto_approval: bool) -> Vec<(Key, String)> {
        let taken =
            self.settings.iter().filter(|one| with_auto_approval || !one.is_auto_approval());
        taken.map(|setting| (setting.key, setting.value.clone())).collect()
    }
}

impl SharedSetting {
    fn is_auto_approval(&self) -> bool {
        self.key == Key::Review && self.value.trim().parse() == Ok(ReviewMode::Auto)
    }
}

impl Folders {
    pub fn export_settings(
        &self,
        environment: &Environment,
        to: &Path,
    ) -> Result<(), SettingsError> {
        let sources = Sources::read(self, environment)?;
        let mut text = String::from(HEADING);
        for &key in Key::VARIANTS.iter().filter(|key| key.is_the_teams()) {
            // An address may have a password before its `@`.
            let is_secret = |value: &&str| {
                secrets::redact(value) != *value || (value.contains("://") && value.contains('@'))
            };
            let is_for_others = |value: &&str| !self.is_only_here(key, value, environment);
            if let Some(value) =
                sources.text(key).filter(|value| !is_secret(value)).filter(is_for_others)
            {
                text = dotenv::with_value(&text, &key.to_string(), value);
            }
        }
        Ok(files::write_atomically(to, text)?)
    }

    /// Whether it names a file or folder that a colleague's computer would not have.
    fn is_only_here(&self, key: Key, value: &str, environment: &Environment) -> bool {
        let path = environment.expand_tilde(value);
        let mut own = [&self.config, &self.data].into_iter().chain(&environment.user_home);
        match key {
            Key::DbOrigin | Key::TeamRecord => own.any(|folder| path.starts_with(folder)),
            Key::MaterialsRoot | Key::PromptsDir | Key::Profile | Key::Ssh | Key::Sqlite3Rsync => {
                own.any(|folder| path.starts_with(folder)) || !files::is_on_a_share(&path)
            }
            _ => false,
        }
    }
}
