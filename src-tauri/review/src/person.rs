//! Who decides. Every power that MCP lacks takes a [`Person`], which only the app and the CLI make.

use serde::{Deserialize, Serialize};

use crate::{Result, ReviewError};

pub(crate) const MAX_NAME_CHARS: usize = 100;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Person {
    pub(crate) name: String,
    pub(crate) via: Via,
}

/// The way by which an action reached the ledger.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    specta::Type,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Via {
    App,
    Cli,
    Mcp,
    /// Approved on arrival, under `ALPHA_MCP_REVIEW=auto`.
    Auto,
    Sync,
}

impl Person {
    pub fn in_app(name: &str) -> Result<Self> {
        Self::new(name, Via::App)
    }

    pub fn on_command_line(name: &str) -> Result<Self> {
        Self::new(name, Via::Cli)
    }

    fn new(name: &str, via: Via) -> Result<Self> {
        let name = name.trim();
        let fits = (1..=MAX_NAME_CHARS).contains(&name.chars().count());
        if !fits || name.contains(char::is_control) {
            return Err(ReviewError::BadReviewer);
        }
        Ok(Self { name: name.into(), via })
    }

    pub fn name(&self) -> &str {
        &self.name
    }
}
