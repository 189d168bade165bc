//! Where the settings file and the data live.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Key, SettingsError};
use crate::keychain::Slot;

/// The folders named on a command line. One left out takes its default.
#[derive(Debug, Clone, Default)]
pub struct Locations {
    /// One folder for the settings and all data.
    pub home: Option<PathBuf>,
    pub config_dir: Option<PathBuf>,
    pub data_dir: Option<PathBuf>,
}

/// What a process was started with, as a value, so that tests need no globals.
#[derive(Debug, Clone, Default)]
pub struct Environment {
    pub variables: BTreeMap<String, String>,
    pub working_dir: PathBuf,
    pub user_home: Option<PathBuf>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Folders {
    pub config: PathBuf,
    pub data: PathBuf,
}

impl Locations {
    pub fn home(folder: impl Into<PathBuf>) -> Self {
        Self { home: Some(folder.into()), ..Self::default() }
    }
}

impl Environment {
    pub fn of_this_process() -> Self {
        let text = |(name, value): (std::ffi::OsString, std::ffi::OsString)| {
            Some((name.into_string().ok()?, value.into_string().ok()?))
        };
        Self {
            variables: std::env::vars_os().filter_map(text).collect(),
            working_dir: std::env::current_dir().unwrap_or_default(),
            user_home: dirs::home_dir(),
        }
    }

    /// The path in a variable, unless that is unset or empty.
    pub(super) fn path(&self, key: Key) -> Option<PathBuf> {
        let value = self.variables.get(&key.to_string())?.trim();
        (!value.is_empty()).then(|| self.working_dir.join(self.expand_tilde(value)))
    }

    pub(super) fn expand_tilde(&self, path: &str) -> PathBuf {
        match (Path::new(path).strip_prefix("~"), &self.user_home) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => path.into(),
        }
    }
}

impl Folders {
    pub fn locate(named: &Locations, environment: &Environment) -> Result<Self, SettingsError> {
        let home = named.home.clone().or_else(|| environment.path(Key::Home));
        let folder = |named: &Option<PathBuf>, per_user: fn() -> Option<PathBuf>| {
            let chosen = named.as_ref().or(home.as_ref());
            chosen
                .map(|folder| environment.working_dir.join(folder))
                .or_else(|| Some(per_user()?.join("alpha-mcp")))
                .ok_or(SettingsError::NoHome)
        };
        Ok(Self {
            config: folder(&named.config_dir, dirs::config_dir)?,
            data: folder(&named.data_dir, dirs::data_local_dir)?,
        })
    }

    pub fn passphrases(&self) -> Slot {
        Slot::new(&self.config, "SSH passphrases")
    }

    /// The per-user `.env`, which the app, the CLI and the sidecar share.
    pub fn settings_file(&self) -> PathBuf {
        self.config.join(".env")
    }

    /// Says which tables may be edited, and by what rules. It need not exist.
    pub fn tables_file(&self) -> PathBuf {
        self.config.join("tables.toml")
    }
}
