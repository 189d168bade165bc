//! What is wrong or doubtful in an expression, and where.

use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};

/// In bytes.
pub type Span = Range<usize>;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename = "ExpressionFinding")]
pub struct Finding {
    pub severity: Severity,
    pub class: Topic,
    pub message: String,
    /// From 1. Columns and the length count characters.
    pub line: u32,
    pub column: u32,
    pub length: u32,
    /// The nearest name that exists.
    pub suggestion: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub enum Topic {
    #[serde(rename = "INVALID_EXPRESSION")]
    Expression,
    #[serde(rename = "INVALID_FIELD")]
    Field,
    #[serde(rename = "INVALID_OPERATOR")]
    Operator,
    /// For the callers that also check what an expression is run with.
    #[serde(rename = "INVALID_SETTING")]
    Setting,
}

impl Finding {
    /// A finding about that part of the text.
    pub fn new(severity: Severity, class: Topic, text: &str, span: &Span, message: String) -> Self {
        let before = &text[..span.start];
        let line = before.matches('\n').count() as u32 + 1;
        let column = before.chars().rev().take_while(|&c| c != '\n').count() as u32 + 1;
        let length = text[span.clone()].chars().count() as u32;
        Self { severity, class, message, line, column, length, suggestion: None }
    }

    pub fn of_setting(message: String) -> Self {
        Self::new(Severity::Error, Topic::Setting, "", &(0..0), message)
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.class != Topic::Setting {
            write!(f, "line {}, column {}: ", self.line, self.column)?;
        }
        f.write_str(&self.message)?;
        self.suggestion.iter().try_for_each(|name| write!(f, "; did you mean {name}?"))
    }
}

/// The name that `wanted` is most likely a slip for, if any is near enough.
pub fn nearest<'a>(wanted: &str, known: impl Iterator<Item = &'a str>) -> Option<String> {
    let wanted = wanted.to_ascii_lowercase();
    let reach = (wanted.len() / 3).clamp(1, 6);
    let near = known.filter(|name| name.len().abs_diff(wanted.len()) <= reach && name.len() <= 200);
    let (distance, name) =
        near.map(|name| (strsim::osa_distance(&wanted, &name.to_ascii_lowercase()), name)).min()?;
    (distance <= reach).then(|| name.into())
}
