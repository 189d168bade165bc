//! The one shape in which every front end receives an error.
//!
//! Libraries define typed errors and derive [`miette::Diagnostic`], so that the code and the next
//! step stand beside the message. `severity(Warning)` marks a refusal.

mod code;
#[cfg(test)]
mod tests;

use std::fmt;

use miette::{Diagnostic, Severity};
use serde::{Deserialize, Serialize};

pub use self::code::ProblemCode;

/// An error as a person or an assistant reads it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Problem {
    /// Stable across releases, for callers to branch on.
    pub code: ProblemCode,
    pub message: String,
    /// What to do next.
    pub hint: String,
    /// The request was declined on purpose; nothing is broken.
    pub refusal: bool,
}

impl Problem {
    pub fn of(error: &(impl Diagnostic + ?Sized)) -> Self {
        Self {
            code: error
                .code()
                .map_or(ProblemCode::Unexpected, |code| ProblemCode::spelt(&code.to_string())),
            message: error.to_string(),
            hint: error.help().map_or_else(|| "Try again".into(), |help| help.to_string()),
            refusal: error.severity() == Some(Severity::Warning),
        }
    }
}

impl<E: Diagnostic> From<E> for Problem {
    fn from(error: E) -> Self {
        Self::of(&error)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n\nhint: {}", self.message, self.hint)
    }
}
