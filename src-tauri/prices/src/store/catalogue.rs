//! The list of sets: all that can be said of them without opening a version.

use std::path::{Path, PathBuf};
use std::time::Duration;

use alpha_backtest::Schema;
use alpha_base::cancel::{Cancel, Limits};
use alpha_base::files;
use alpha_base::lock::{Access, FileLock};
use jiff::Timestamp;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::{ColumnKind, PricesError, Result, SetName, VersionId, Warning};

const FORMAT: u32 = 1;
const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct PriceSet {
    pub name: SetName,
    /// Its prices are made up, and say nothing about any market.
    pub synthetic: bool,
    /// It is not offered for new work. Everything that was done with it is kept.
    #[serde(default)]
    pub hidden: bool,
    /// The days after this one are the hold-out.
    pub seal: Option<Date>,
    /// The oldest comes first.
    pub openings: Vec<Opening>,
    /// The oldest comes first, and there is always one.
    pub versions: Vec<Version>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(rename = "PriceVersion")]
pub struct Version {
    pub id: VersionId,
    pub imported_at: Timestamp,
    /// What it was made from, in a few words.
    pub source: String,
    pub symbols: u32,
    /// The sealed days are among them.
    pub days: u32,
    pub first_day: Date,
    pub last_day: Date,
    pub columns: Vec<ColumnSummary>,
    pub warnings: Vec<Warning>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(rename = "PriceColumn")]
pub struct ColumnSummary {
    pub name: String,
    pub kind: ColumnKind,
    /// The share of the closes that have a value of this column beside them.
    pub filled: f32,
}

/// A time when a person could have learnt something about the hold-out.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename = "HoldOutOpening")]
pub struct Opening {
    pub at: Timestamp,
    pub by: String,
    pub what: OpeningKind,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[serde(rename = "HoldOutOpeningKind")]
pub enum OpeningKind {
    Tested { version: VersionId, purpose: String },
    SealMoved { from: Option<Date>, to: Option<Date> },
}

impl PriceSet {
    pub fn newest(&self) -> &Version {
        self.versions.last().expect("a set is made with a version, and loses none")
    }

    pub(super) fn move_seal(&mut self, to: Option<Date>, by: &str) {
        let from = std::mem::replace(&mut self.seal, to);
        if from != to {
            self.record(by, OpeningKind::SealMoved { from, to });
        }
    }

    pub(super) fn record(&mut self, by: &str, what: OpeningKind) {
        self.openings.push(Opening { at: Timestamp::now(), by: by.into(), what });
    }

    /// Whether the day is before the seal, or was so before the seal was moved.
    pub(super) fn was_ever_open(&self, day: Date) -> bool {
        let earlier = self.openings.iter().filter_map(|opening| match opening.what {
            OpeningKind::SealMoved { from, .. } => Some(from),
            OpeningKind::Tested { .. } => None,
        });
        earlier.chain([self.seal]).any(|seal| seal.is_none_or(|seal| day <= seal))
    }

    pub(super) fn require_open_days(&self) -> Result<()> {
        let (name, first_day) = (&self.name, self.newest().first_day);
        match self.seal {
            Some(seal) if seal < first_day => Err(PricesError::refused(
                format!(
                    "Every day of {name} would be sealed: its prices begin on {first_day}, and \
                     the days after {seal} are the hold-out"
                ),
                "Choose a later seal, or import these prices under another name",
            )),
            _ => Ok(()),
        }
    }
}

impl Version {
    pub fn fields(&self) -> impl Iterator<Item = &str> {
        self.named(ColumnKind::is_field)
    }

    pub fn groups(&self) -> impl Iterator<Item = &str> {
        self.named(|kind| kind == ColumnKind::Group)
    }

    pub fn schema(&self) -> Schema {
        Schema::new(self.fields(), self.groups())
    }

    fn named(&self, is_wanted: fn(ColumnKind) -> bool) -> impl Iterator<Item = &str> {
        self.columns.iter().filter(move |column| is_wanted(column.kind)).map(|column| &*column.name)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Catalogue {
    format: u32,
    pub(super) sets: Vec<PriceSet>,
}

impl Catalogue {
    pub(super) fn path(folder: &Path) -> PathBuf {
        folder.join("sets.json")
    }

    pub(super) fn read(folder: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Format {
            format: u32,
        }
        let path = Self::path(folder);
        let Some(text) = files::read_text(&path)? else {
            return Ok(Self { format: FORMAT, sets: Vec::new() });
        };
        if serde_json::from_str(&text).is_ok_and(|Format { format }| format > FORMAT) {
            return Err(PricesError::Newer(folder.into()));
        }
        match serde_json::from_str::<Self>(&text) {
            Ok(read) if read.sets.iter().all(|set| !set.versions.is_empty()) => Ok(read),
            Ok(_) => Err(PricesError::damaged(path, "a set has no version")),
            Err(fault) => Err(PricesError::damaged(path, fault)),
        }
    }

    /// Saves all of the change or none of it, while other processes wait their turn.
    pub(super) fn change<T>(
        folder: &Path,
        cancel: &Cancel,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let take =
            || Ok(FileLock::acquire(&folder.join("lock"), Access::Exclusive, Duration::ZERO)?);
        let turn: Result<_> = Limits::new(cancel, Duration::MAX).wait_for(PATIENCE, take);
        let _turn = turn?.ok_or(PricesError::Busy)?;
        let before = Self::read(folder)?;
        let mut after = before.clone();
        let outcome = work(&mut after)?;
        if after != before {
            after.sets.sort_by_key(|set| set.name.as_str().to_lowercase());
            let text = serde_json::to_vec_pretty(&after).expect("plain data");
            files::write_atomically(&Self::path(folder), text)?;
        }
        Ok(outcome)
    }

    pub(super) fn set_mut(&mut self, name: &str) -> Result<&mut PriceSet> {
        let names = Vec::from_iter(self.sets.iter().map(|set| set.name.as_str()));
        let advice = match names.is_empty() {
            true => "Import prices first, or add the synthetic sample".into(),
            false => format!("Choose one of these: {}", names.join(", ")),
        };
        let found = self.sets.iter_mut().find(|set| set.name.is(name));
        found.ok_or_else(|| PricesError::UnknownSet { name: name.into(), advice })
    }
}
