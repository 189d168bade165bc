//! AI clients: finding them, registering the sidecar in them, and giving them prompts and skills.

mod catalogue;
mod dialect;
mod foreign_file;
mod kept;
mod path;
mod prompt;
mod prompts;
mod receipt;
mod registration;
mod registry;
mod sidecar;
mod skills;

use std::path::PathBuf;

use alpha_base::files::FileError;
pub use catalogue::{CLIENTS, Client, Machine};
pub use kept::Kept;
pub use prompt::{Argument, Prompt};
pub use prompts::{Invitation, Prompts, invitations};
pub use receipt::note_contact;
pub use registration::{Registration, RegistrationState};
pub use registry::Registry;
pub use sidecar::Sidecar;
pub use skills::{ExportedSkill, SkillClient, SkillOutcome};

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum ClientError {
    #[error("There is no prompt {name:?}")]
    #[diagnostic(code(unknown_prompt), severity(Warning), help("Use one of: {}", known.join(", ")))]
    UnknownPrompt { name: String, known: Vec<String> },

    #[error("The prompt {prompt} needs the argument {argument}")]
    #[diagnostic(code(missing_argument), severity(Warning), help("Give it in `arguments`"))]
    MissingArgument { prompt: String, argument: String },

    #[error("The prompt {} was skipped: {fault}", file.display())]
    #[diagnostic(code(broken_prompt), help("Correct that file"))]
    BrokenPrompt { file: PathBuf, fault: String },

    #[error("{} was left alone, because {fault}", file.display())]
    #[diagnostic(code(config_unusable), help("Correct that file, then try again"))]
    Unusable { file: PathBuf, fault: String },

    #[error("Another program is changing {}", .0.display())]
    #[diagnostic(code(config_busy), help("Quit the assistant, then try again"))]
    Busy(PathBuf),

    #[error("{} was left alone, because {why}", file.display())]
    #[diagnostic(
        code(entry_not_ours),
        severity(Warning),
        help("Confirm it under Settings, Assistants, or add --force")
    )]
    NotOurs { file: PathBuf, why: &'static str },

    #[error("Alpha Desk knows no client {0:?} with that settings file")]
    #[diagnostic(code(unknown_client), severity(Warning), help("`alpha-mcp clients` lists them"))]
    UnknownClient(String),

    #[error(transparent)]
    #[diagnostic(transparent)]
    File(#[from] FileError),
}

type Result<T, E = ClientError> = std::result::Result<T, E>;
