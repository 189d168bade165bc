//! Whether a client's settings file starts the sidecar, as the front ends show it.

use std::path::{Path, PathBuf};

use alpha_base::Problem;
use jiff::Timestamp;
use serde::Serialize;

use crate::{ClientError, Kept, Result};

/// One settings file of one client.
#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct Registration {
    pub id: &'static str,
    pub name: &'static str,
    pub found: bool,
    pub registered: bool,
    pub config_file: PathBuf,
    pub state: RegistrationState,
    /// When a call of this client first reached the sidecar.
    pub reached_at: Option<Timestamp>,
    /// What its `alpha` starts now.
    pub current: Option<String>,
    /// What registering adds, as that file would spell it.
    pub entry: String,
    /// What else the present entry holds, which registering keeps.
    pub kept: Vec<Kept>,
    /// It is registered, but the program that it starts is gone.
    pub sidecar_missing: bool,
    pub restart: &'static str,
    pub problem: Option<Problem>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum RegistrationState {
    Absent,
    Registered,
    /// Ours, and switched off in the client.
    Disabled,
    /// Ours, for other folders.
    Outdated,
    Removed,
    Changed,
    PythonTool,
    Foreign,
    Unreadable,
}

impl RegistrationState {
    pub fn is_ours(self) -> bool {
        matches!(self, Self::Registered | Self::Disabled | Self::Outdated)
    }

    /// Why a person must be asked before the entry is touched.
    pub fn objection(self) -> Option<&'static str> {
        match self {
            Self::Removed => Some("its alpha entry has been removed since it was registered"),
            Self::Changed => Some("its alpha entry has been changed since it was registered"),
            Self::PythonTool => Some("its alpha entry starts the Python tool"),
            Self::Foreign => Some("its alpha entry was not written by Alpha Desk"),
            _ => None,
        }
    }

    pub(crate) fn refuse_unless(self, force: bool, file: &Path) -> Result<()> {
        self.objection()
            .filter(|_| !force)
            .map_or(Ok(()), |why| Err(ClientError::NotOurs { file: file.into(), why }))
    }
}
