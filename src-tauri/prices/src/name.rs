//! What a set and its versions are known by.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_128;

use crate::PricesError;

const MOST_CHARS: usize = 60;

/// What a person calls a price set. Names that differ only in letter case mean the same set.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, specta::Type)]
pub struct SetName(String);

/// The hash of a version's content.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, specta::Type)]
pub struct VersionId(String);

impl SetName {
    /// The nearest name that is allowed, such as for a folder's.
    pub fn like(text: &str) -> Self {
        let allowed = text.chars().map(|c| if is_allowed(c) { c } else { ' ' });
        let name = String::from_iter(allowed.skip_while(|c| !c.is_alphanumeric()).take(MOST_CHARS));
        name.parse().unwrap_or_else(|_| Self("Prices".into()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub(crate) fn is(&self, typed: &str) -> bool {
        self.0.to_lowercase() == typed.trim().to_lowercase()
    }
}

impl FromStr for SetName {
    type Err = PricesError;

    fn from_str(typed: &str) -> Result<Self, PricesError> {
        let name = typed.trim();
        if name.starts_with(char::is_alphanumeric)
            && name.chars().all(is_allowed)
            && name.chars().count() <= MOST_CHARS
        {
            return Ok(Self(name.into()));
        }
        Err(PricesError::refused(
            format!("A price set cannot be called {:?}", format!("{name:.80}")),
            format!(
                "Begin with a letter or a digit, and use at most {MOST_CHARS} letters, digits, \
                 spaces and the signs - _ . & ( ) +"
            ),
        ))
    }
}

impl VersionId {
    pub(crate) fn of(content: &[u8]) -> Self {
        Self(hash(content))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Enough of it for a person to tell versions apart.
    pub fn short(&self) -> &str {
        self.0.get(..8).unwrap_or(&self.0)
    }
}

/// For an ID that a ledger has kept. One that no set lists is reported when it is looked up.
impl From<String> for VersionId {
    fn from(stored: String) -> Self {
        Self(stored)
    }
}

impl fmt::Display for SetName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for VersionId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

fn is_allowed(c: char) -> bool {
    c.is_alphanumeric() || " -_.&()+".contains(c)
}

pub(crate) fn hash(content: &[u8]) -> String {
    format!("{:032x}", XxHash3_128::oneshot(content))
}
