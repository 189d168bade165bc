//! What AI clients are given besides tools: prompts, and the same prompts as skills.

mod prompt;
mod prompts;
mod skills;

use std::path::PathBuf;

use alpha_base::files::FileError;
pub use prompt::{Argument, Prompt};
pub use prompts::{Invitation, Prompts, invitations};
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

    #[error(transparent)]
    #[diagnostic(transparent)]
    File(#[from] FileError),
}
