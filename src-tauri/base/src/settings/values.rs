//! Every setting's value, and loading them all.

use std::path::PathBuf;
use std::time::Duration;

use super::sources::{Reading, Sources, seconds, switch};
use super::{
    DocumentSettings, Environment, Folders, Key, LabSettings, Locations, Proxy, SettingsError,
    SyncSettings,
};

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
    /// The team's file of editable tables. It need not exist.
    pub profile: PathBuf,
    pub review: ReviewMode,
    pub reviewer: Option<String>,
    pub publish: bool,
    /// Where the record is that colleagues share, spelt as an origin is. `None` for a person who works alone.
    pub team_record: Option<String>,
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
pub struct Seen(Option<Vec<Reading>>);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::EnumString)]
#[strum(ascii_case_insensitive)]
pub enum ReviewMode {
    #[default]
    Manual,
    /// Edits are approved on arrival.
    Auto,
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
        let readings = Reading::of_each_file(&folders, environment)?;
        if seen.0.as_ref() == Some(&readings) {
            return Ok(None);
        }
        let settings = Self::of(Sources::parse(&readings, environment), folders, environment)?;
        seen.0 = Some(readings);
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
            profile: sources.path(Key::Profile).unwrap_or_else(|| folders.tables_file()),
            review: review.unwrap_or_default(),
            reviewer: sources.text(Key::Reviewer).map(Into::into),
            replica_is_named: sources.text(Key::DbLocal).is_some(),
            publish: publish.unwrap_or_default(),
            team_record: (sources.text(Key::TeamRecord))
                .map(|address| environment.expand_tilde(address).to_string_lossy().into_owned()),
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
