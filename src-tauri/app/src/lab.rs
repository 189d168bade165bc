//! Which research ledger each front end uses.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use alpha_base::Problem;
use alpha_base::files::{self, IoContext};
use alpha_base::settings::Key;
use alpha_research::Lab;

use crate::{Assistant, Desk};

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

impl Desk {
    /// For the command line: the one that is named, or else the settings', or else the app's. It
    /// comes with what a person should know about that choice.
    pub fn lab_at(&self, named: Option<&Path>) -> Result<(Lab, Vec<String>), Problem> {
        let (settings, mut notices) = (&self.settings().lab, Vec::new());
        let path = match (named, &settings.database) {
            (Some(path), _) => path,
            (None, Some(Ok(path))) => path,
            (None, Some(Err(scheme))) => {
                notices.push(format!(
                    "{}; it is ignored",
                    LedgerChoiceError::OtherScheme(scheme.clone())
                ));
                &settings.per_user_ledger
            }
            (None, None) => &settings.per_user_ledger,
        };
        let path = std::path::absolute(path).doing("find", path)?;
        if Path::new(OLD_LEDGER).exists() && !files::is_same(OLD_LEDGER.as_ref(), &path) {
            notices.push(format!(
                "./{OLD_LEDGER} exists, but the ledger in use is {}. If it is the Python tool's, \
                 `alpha-lab cards import --from {OLD_LEDGER}` brings its cards over.",
                path.display()
            ));
        }
        Ok((Lab::at(path, &settings.prices), notices))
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
