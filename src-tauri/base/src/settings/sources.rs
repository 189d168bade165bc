//! The places a setting can come from, in order: the first that has the key wins.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use strum::VariantArray;

use super::file::read_settings_file;
use super::{Environment, Folders, Key, SettingsError, dotenv, trust};
use crate::files;

/// One settings file as it was read. Each call to a sidecar compares these, and parses them only
/// if they have changed.
#[derive(PartialEq)]
pub(super) enum Reading {
    Trusted(PathBuf, String),
    Untrusted(PathBuf, String),
    Skipped { warning: String },
}

pub(super) struct Sources<'a> {
    environment: &'a Environment,
    files: Vec<(PathBuf, BTreeMap<String, String>)>,
    pub warnings: Vec<String>,
}

impl Reading {
    pub(super) fn of_each_file(
        folders: &Folders,
        environment: &Environment,
    ) -> Result<Vec<Self>, SettingsError> {
        let mut readings = Vec::new();
        let (named, per_user) = (environment.path(Key::EnvFile), folders.settings_file());
        if let Some(file) = &named {
            readings.push(match read_settings_file(file)? {
                Some(text) => Self::Trusted(file.clone(), text),
                None => Self::Skipped {
                    warning: format!("{}: {} names no file", file.display(), Key::EnvFile),
                },
            });
        }
        let local = environment.working_dir.join(".env");
        let is_own = || named.iter().chain([&per_user]).any(|own| files::is_same(own, &local));
        if local.try_exists().unwrap_or(true) && !is_own() {
            readings.extend(Self::of_working_folder(folders, local));
        }
        readings.extend(read_settings_file(&per_user)?.map(|text| Self::Trusted(per_user, text)));
        Ok(readings)
    }

    /// Nothing about a stranger's file may stop the program, so this one cannot fail.
    fn of_working_folder(folders: &Folders, file: PathBuf) -> Option<Self> {
        Some(match read_settings_file(&file).transpose()? {
            Ok(text) if trust::is_trusted(folders, &file, &text) => Self::Trusted(file, text),
            Ok(text) => Self::Untrusted(file, text),
            Err(error) => Self::Skipped { warning: error.to_string() },
        })
    }
}

impl<'a> Sources<'a> {
    pub(super) fn read(
        folders: &Folders,
        environment: &'a Environment,
    ) -> Result<Self, SettingsError> {
        Ok(Self::parse(&Reading::of_each_file(folders, environment)?, environment))
    }

    pub(super) fn parse(readings: &[Reading], environment: &'a Environment) -> Self {
        let mut sources = Self { environment, files: Vec::new(), warnings: Vec::new() };
        for reading in readings {
            match reading {
                Reading::Trusted(file, text) => sources.add(file, text),
                Reading::Untrusted(file, text) => sources.add_harmless(file, text),
                Reading::Skipped { warning } => sources.warnings.push(warning.clone()),
            }
        }
        sources
    }

    /// The trimmed value. An empty one hides later sources and selects the default.
    pub(super) fn text(&self, key: Key) -> Option<&str> {
        self.find(key).map(|(value, _)| value)
    }

    /// Names separated by commas.
    pub(super) fn list(&self, key: Key) -> Option<Vec<String>> {
        let names = self.text(key)?.split(',').map(str::trim);
        Some(names.filter(|name| !name.is_empty()).map(Into::into).collect())
    }

    /// A path. A relative one starts from the folder of the file that set it.
    pub(super) fn path(&self, key: Key) -> Option<PathBuf> {
        self.text(key).map(|path| self.resolve(key, path))
    }

    /// The same, for a path that is only a part of the key's value.
    pub(super) fn resolve(&self, key: Key, path: &str) -> PathBuf {
        let folder = self.find(key).and_then(|(_, file)| file?.parent());
        folder.unwrap_or(&self.environment.working_dir).join(self.environment.expand_tilde(path))
    }

    /// A value that `read` must understand, or else the error names what was `expected`.
    pub(super) fn parsed<T>(
        &self,
        key: Key,
        expected: &'static str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, SettingsError> {
        let Some((value, file)) = self.find(key) else { return Ok(None) };
        read(value).map(Some).ok_or_else(|| SettingsError::Invalid {
            key,
            // An address may have a password before its `@`.
            value: value.rsplit_once('@').map_or(value.into(), |(_, host)| format!("…@{host}")),
            place: file.map_or("the environment".into(), |file| file.display().to_string()),
            expected,
        })
    }

    fn find(&self, key: Key) -> Option<(&str, Option<&Path>)> {
        let name = key.to_string();
        let in_files = self
            .files
            .iter()
            .filter_map(|(file, values)| Some((values.get(&name)?, Some(&**file))));
        let in_environment = self.environment.variables.get(&name).map(|value| (value, None));
        let (value, file) = in_environment.into_iter().chain(in_files).next()?;
        Some((value.trim(), file)).filter(|(value, _)| !value.is_empty())
    }

    fn add(&mut self, file: &Path, text: &str) {
        let parsed = dotenv::parse(text, &self.environment.variables);
        for line in parsed.unreadable_lines {
            self.warn(file, &format!("line {line} is not NAME=value, and was skipped"));
        }
        for (name, _) in
            parsed.values.iter().filter(|(_, value)| value.contains(char::REPLACEMENT_CHARACTER))
        {
            self.warn(
                file,
                &format!("{name} has a letter that could not be read; save the file as UTF-8"),
            );
        }
        for key in Key::VARIANTS.iter().filter(|key| key.is_environment_only()) {
            if parsed.values.contains_key(&key.to_string()) {
                self.warn(file, &format!("{key} counts only as an environment variable"));
            }
        }
        self.files.push((file.into(), parsed.values));
    }

    fn add_harmless(&mut self, file: &Path, text: &str) {
        let mut values = dotenv::parse(text, &BTreeMap::new()).values;
        let mut ignored = Vec::new();
        for key in Key::VARIANTS {
            let name = key.to_string();
            if values.get(&name).is_some_and(|value| !is_harmless(*key, value.trim())) {
                values.remove(&name);
                ignored.push(name);
            }
        }
        if !ignored.is_empty() {
            let advice = "if you have read that file, run `alpha-mcp trust` in its folder";
            self.warn(file, &format!("ignored {}; {advice}", ignored.join(", ")));
        }
        self.files.push((file.into(), values));
    }

    fn warn(&mut self, file: &Path, warning: &str) {
        self.warnings.push(format!("{}: {warning}", file.display()));
    }
}

pub(super) fn seconds(text: &str) -> Option<Duration> {
    let ten_years = Duration::from_secs(10 * 365 * 24 * 3600);
    // The cap keeps every deadline that is computed from a setting within the clock's range.
    Some(Duration::try_from_secs_f64(text.parse().ok()?).ok()?.min(ten_years))
}

pub(super) fn switch(text: &str) -> Option<bool> {
    match &*text.to_ascii_lowercase() {
        "on" | "true" | "yes" | "1" => Some(true),
        "off" | "false" | "no" | "0" => Some(false),
        _ => None,
    }
}

pub(super) fn timeout(text: &str) -> Option<Duration> {
    seconds(text).filter(|timeout| !timeout.is_zero())
}

/// Whether a working folder's `.env` may say this before a person has trusted that file.
fn is_harmless(key: Key, value: &str) -> bool {
    match key {
        Key::DbMaxAge => seconds(value).is_some(),
        Key::SyncTimeout => timeout(value).is_some(),
        _ => false,
    }
}
