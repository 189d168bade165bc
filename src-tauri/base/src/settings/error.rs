//! Why settings could not be read or saved.

use std::path::PathBuf;

use super::Key;
use super::dotenv::MAX_FILE_BYTES;
use crate::files::FileError;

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
