//! The research engine's settings.

use std::path::PathBuf;

use super::sources::Sources;
use super::{BrainSettings, Folders, Key, LlmSettings};
use crate::Problem;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LabSettings {
    /// The ledger that the app shows.
    pub per_user_ledger: PathBuf,
    /// The folder of the price sets, whichever ledger is in use.
    pub prices: PathBuf,
    /// `DATABASE_URL`: its file, or its scheme if that is not SQLite's.
    pub database: Option<Result<PathBuf, String>>,
    pub mcp_database: Option<PathBuf>,
    pub mcp_fixture: Option<PathBuf>,
    pub log_level: Option<String>,
    /// A mistake in a service's settings stops only what needs that service.
    pub brain: Result<BrainSettings, Problem>,
    pub llm: Result<LlmSettings, Problem>,
}

impl LabSettings {
    pub(super) fn read(sources: &Sources, folders: &Folders) -> Self {
        let file_of = |url: &str| match url.strip_prefix("sqlite:///") {
            Some(path) => Ok(sources.resolve(Key::LabDatabaseUrl, path)),
            // The rest may hold a password.
            None => Err(url.split(':').next().unwrap_or_default().into()),
        };
        Self {
            per_user_ledger: folders.data.join("alpha_lab.db"),
            prices: folders.data.join("prices"),
            database: sources.text(Key::LabDatabaseUrl).map(file_of),
            mcp_database: sources.path(Key::LabMcpDatabasePath),
            mcp_fixture: sources.path(Key::LabMcpReplayFixture),
            log_level: sources.text(Key::LabLogLevel).map(Into::into),
            brain: BrainSettings::read(sources).map_err(Into::into),
            llm: LlmSettings::read(sources).map_err(Into::into),
        }
    }
}
