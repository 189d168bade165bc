//! Which research ledger each front end uses.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use alpha_base::Problem;
use alpha_base::files::{self, IoContext};
use alpha_base::settings::{Key, Settings};
use alpha_research::Lab;

use crate::{Assistant, Desk, demo};

/// Where the Python tool kept its ledger, in the working folder.
const OLD_LEDGER: &str = "alpha_lab.db";

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
enum LedgerChoiceError {
    #[error("{key} names a {0:.20} database, and only SQLite is supported", key = Key::LabDatabaseUrl)]
    #[diagnostic(code(invalid_setting), help("Write it as sqlite:///path/to/alpha_lab.db"))]
    OtherScheme(String),

    #[error("The research ledger {} does not exist", .0.display())]
    #[diagnostic(code(no_ledger), help("Create it with `alpha-lab init --db FILE`"))]
    Missing(PathBuf),
}

/// The research that the window and the assistants see.
pub(crate) struct LabFiles {
    pub(crate) ledger: PathBuf,
    pub(crate) prices: PathBuf,
}

impl LabFiles {
    pub(crate) fn of(settings: &Settings) -> Self {
        let own = &settings.lab;
        match demo::research_in_use(settings) {
            Some(home) => Self { ledger: home.join("alpha_lab.db"), prices: home.join("prices") },
            None => Self { ledger: own.per_user_ledger.clone(), prices: own.prices.clone() },
        }
    }
}

impl Desk {
    pub fn shows_sample_research(&self) -> bool {
        demo::research_in_use(self.settings()).is_some()
    }

    /// For the command line: the one that is named, or else the settings', or else the app's. It
    /// comes with what a person should know about that choice.
    pub fn lab_at(&self, named: Option<&Path>) -> Result<(Lab, Vec<String>), Problem> {
        let (settings, mut notices) = (&self.settings().lab, Vec::new());
        let apps = LabFiles::of(self.settings());
        let (path, prices) = match (named, &settings.database) {
            (Some(path), _) => (path, &settings.prices),
            (None, Some(Ok(path))) => (path.as_path(), &settings.prices),
            (None, Some(Err(scheme))) => {
                notices.push(format!(
                    "{}; it is ignored",
                    LedgerChoiceError::OtherScheme(scheme.clone())
                ));
                (apps.ledger.as_path(), &apps.prices)
            }
            (None, None) => (apps.ledger.as_path(), &apps.prices),
        };
        let path = std::path::absolute(path).doing("find", path)?;
        Ok((Lab::at(path, prices), notices))
    }

    /// Points out a ledger in the working folder that is not the one in use.
    pub fn old_ledger_notice(lab: &Lab) -> Option<String> {
        let old = Path::new(OLD_LEDGER);
        (old.exists() && !files::is_same(old, lab.path())).then(|| {
            format!(
                "./{OLD_LEDGER} exists, but the ledger in use is {}. If it is the Python tool's, \
                 `alpha-lab cards import --from {OLD_LEDGER}` brings its cards over.",
                lab.path().display()
            )
        })
    }

    /// For `alpha-lab-mcp`, where a mistyped path must not become an empty ledger.
    pub fn lab_assistant(&self) -> Result<Assistant, Problem> {
        let settings = &self.settings().lab;
        match settings.mcp_database.clone().map(Ok).or_else(|| settings.database.clone()) {
            None => Ok(self.assistant()),
            Some(Ok(path)) if path.is_file() => {
                let lab = Arc::new(Lab::at(path, &settings.prices));
                Ok(Assistant::new(Desk { lab, ..self.clone() }))
            }
            Some(Ok(path)) => Err(LedgerChoiceError::Missing(path).into()),
            Some(Err(scheme)) => Err(LedgerChoiceError::OtherScheme(scheme).into()),
        }
    }
}
