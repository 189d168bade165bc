//! The settings that the app, the CLI and the sidecar share. `.env.example` describes each.

mod documents;
mod dotenv;
mod folders;
mod key;
mod lab;
mod proxy;
mod saving;
mod services;
mod sharing;
mod sources;
mod sync;
#[cfg(test)]
mod tests;
mod trust;

use std::path::PathBuf;
use std::time::Duration;

pub use documents::DocumentSettings;
pub use folders::{Environment, Folders, Locations};
pub use key::Key;
pub use lab::LabSettings;
pub use proxy::{PROXY_HINT, Proxy};
pub use services::{BrainPaths, BrainSettings, LlmSettings, is_loopback};
pub use sharing::{Shared, SharedSetting};
use sources::{MAX_FILE_BYTES, Sources, seconds, switch};
pub use sync::SyncSettings;
pub use trust::{Trusted, trust};

use crate::files::FileError;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Settings {
    pub folders: Folders,
    pub replica: PathBuf,
    /// Whether `DB_LOCAL` chose it, as people do who use the file for something else.
    pub replica_is_named: bool,
    /// The age at which a lookup syncs first; `None` when that is turned off.
    pub max_age: Option<Duration>,
    /// The tables that may be read; `None` for all.
    pub tables: Option<Vec<String>>,
    pub review: ReviewMode,
    pub reviewer: Option<String>,
    pub publish: bool,
    pub sync: SyncSettings,
    pub proxy: Proxy,
    pub documents: DocumentSettings,
    pub lab: LabSettings,
    /// A team's own prompts.
    pub prompts_dir: PathBuf,
    /// The clients whose skills are written at each launch of the sidecar.
    pub export_skills: Vec<String>,
    /// What was ignored while reading, for a front end to show.
    pub warnings: Vec<String>,
}

/// What the files said at the last reading that worked.
#[derive(Default)]
pub struct Seen(Option<(sources::Files, Vec<String>)>);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::EnumString)]
#[strum(ascii_case_insensitive)]
pub enum ReviewMode {
    #[default]
    Manual,
    /// Edits are approved on arrival.
    Auto,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum SettingsError {
    #[error("{key} is {value:?} in {place}, but must be {expected}")]
    #[diagnostic(code(invalid_setting), help("Correct or remove that setting"))]
    Invalid { key: Key, value: String, place: String, expected: &'static str },

    #[error("{} is over {} KiB, too large for a settings file", .0.display(), MAX_FILE_BYTES / 1024)]
    #[diagnostic(code(invalid_setting), help("Check that it is the right file"))]
    TooLarge(PathBuf),

    #[error("{0} is set in this computer's environment, so saving it would change nothing")]
    #[diagnostic(
        code(setting_overridden),
        severity(Warning),
        help("Remove that variable, then start Alpha Desk again")
    )]
    Overridden(Key),

    #[error("{} holds none of Alpha Desk's settings", .0.display())]
    #[diagnostic(
        code(no_settings),
        severity(Warning),
        help("Choose a file that was exported under Settings, or the Python tool's .env")
    )]
    NothingToImport(PathBuf),

    #[error("This account has no home folder to keep settings and data in")]
    #[diagnostic(code(no_home), help("Name a folder with --home or ALPHA_MCP_HOME"))]
    NoHome,

    #[error("There is no file {}", .0.display())]
    #[diagnostic(
        code(nothing_to_trust),
        severity(Warning),
        help("Run this in the folder that holds the .env file")
    )]
    NothingToTrust(PathBuf),

    #[error(transparent)]
    #[diagnostic(transparent)]
    File(#[from] FileError),
}

impl Settings {
    pub fn load(named: &Locations, environment: &Environment) -> Result<Self, SettingsError> {
        let folders = Folders::locate(named, environment)?;
        Self::of(Sources::read(&folders, environment)?, folders, environment)
    }

    /// Reads the files again, and gives `None` if they say what they did when `seen` was noted.
    pub fn load_if_changed(
        named: &Locations,
        environment: &Environment,
        seen: &mut Seen,
    ) -> Result<Option<Self>, SettingsError> {
        let folders = Folders::locate(named, environment)?;
        let sources = Sources::read(&folders, environment)?;
        let now = Some((sources.files.clone(), sources.warnings.clone()));
        if seen.0 == now {
            return Ok(None);
        }
        let settings = Self::of(sources, folders, environment)?;
        seen.0 = now;
        Ok(Some(settings))
    }

    fn of(
        mut sources: Sources,
        folders: Folders,
        environment: &Environment,
    ) -> Result<Self, SettingsError> {
        if sources.text(Key::Git).is_some() {
            let notice = "is no longer used: the sidecar now comes with the app";
            sources.warnings.push(format!("{} {notice}", Key::Git));
        }
        let max_age = sources.parsed(Key::DbMaxAge, "a number of seconds", seconds)?;
        let review = sources.parsed(Key::Review, "manual or auto", |mode| mode.parse().ok())?;
        let publish = sources.parsed(Key::Publish, "on or off", switch)?;
        let prompts_dir = sources.path(Key::PromptsDir);
        Ok(Self {
            replica: sources.path(Key::DbLocal).unwrap_or_else(|| folders.data.join("Global.db")),
            max_age: Some(max_age.unwrap_or(Duration::from_hours(6))).filter(|age| !age.is_zero()),
            tables: sources.list(Key::Tables),
            review: review.unwrap_or_default(),
            reviewer: sources.text(Key::Reviewer).map(Into::into),
            replica_is_named: sources.text(Key::DbLocal).is_some(),
            publish: publish.unwrap_or_default(),
            proxy: Proxy::read(&sources)?,
            documents: DocumentSettings::read(&sources, &folders)?,
            lab: LabSettings::read(&sources, &folders),
            prompts_dir: prompts_dir.unwrap_or_else(|| folders.config.join("prompts")),
            export_skills: sources.list(Key::ExportSkills).unwrap_or_default(),
            sync: SyncSettings::read(&sources, &folders, environment)?,
            warnings: sources.warnings,
            folders,
        })
    }
}
