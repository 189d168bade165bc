//! One line of a doctor's report.

use serde::Serialize;

use crate::{Problem, ProblemCode};

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct Checkup {
    pub name: String,
    pub health: Health,
    /// What was seen.
    pub detail: String,
    pub fix: Option<String>,
    /// That of the error, if one was met.
    pub code: Option<ProblemCode>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, specta::Type, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Health {
    Ok,
    Warning,
    Failed,
    Skipped,
}

impl Checkup {
    pub fn of(name: impl Into<String>, outcome: Result<String, Problem>) -> Self {
        let (health, detail, fix, code) = match outcome {
            Ok(detail) => (Health::Ok, detail, None, None),
            Err(problem) => {
                (Health::Failed, problem.message, Some(problem.hint), Some(problem.code))
            }
        };
        Self { name: name.into(), health, detail, fix, code }
    }

    pub fn warning(
        name: impl Into<String>,
        detail: impl Into<String>,
        fix: impl Into<String>,
    ) -> Self {
        Self {
            name: name.into(),
            health: Health::Warning,
            detail: detail.into(),
            fix: Some(fix.into()),
            code: None,
        }
    }

    pub fn skipped(name: impl Into<String>, why: impl Into<String>) -> Self {
        Self { health: Health::Skipped, ..Self::of(name, Ok(why.into())) }
    }

    /// For something that the product can do without.
    pub fn optional(self) -> Self {
        let health = if self.health == Health::Failed { Health::Warning } else { self.health };
        Self { health, ..self }
    }
}
