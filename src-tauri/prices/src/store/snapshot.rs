//! One version, and the only ways to its numbers.

use alpha_backtest::{Panel, Schema};
use alpha_base::cancel::Cancel;
use jiff::civil::Date;

use super::catalogue::Catalogue;
use super::manifest::Manifest;
use super::{OpeningKind, PriceSet, Prices, Version};
use crate::content::Content;
use crate::{ColumnKind, PricesError, Result, SetName, VersionId};

/// A version's calendar and names, with its set's seal as it was when this was made.
#[derive(Debug, Clone)]
pub struct Snapshot {
    prices: Prices,
    set: PriceSet,
    version: Version,
    manifest: Manifest,
    open_days: usize,
}

/// Every day of a version, the sealed ones included.
#[derive(Debug)]
pub struct Opened {
    pub panel: Panel,
    /// The hold-out is the days after this one.
    pub seal: Date,
    /// How often the hold-out has now been opened.
    pub openings: u32,
}

impl Snapshot {
    pub(super) fn read(prices: &Prices, set: PriceSet, version: Version) -> Result<Self> {
        let manifest = Manifest::read(&prices.content_folder(), &version.id)?;
        let seal = set.seal.unwrap_or(Date::MAX);
        match manifest.dates.partition_point(|&date| date <= seal) {
            0 => Err(PricesError::Sealed { name: set.name, seal }),
            open_days => Ok(Self { prices: prices.clone(), set, version, manifest, open_days }),
        }
    }

    pub fn set(&self) -> &PriceSet {
        &self.set
    }

    pub fn version(&self) -> &Version {
        &self.version
    }

    /// As it was first spelt, which is how ledgers should keep it.
    pub fn name(&self) -> &SetName {
        &self.set.name
    }

    pub fn id(&self) -> &VersionId {
        &self.version.id
    }

    pub fn is_synthetic(&self) -> bool {
        self.set.synthetic
    }

    pub fn openings(&self) -> u32 {
        self.set.openings.len() as u32
    }

    pub fn schema(&self) -> Schema {
        self.version.schema()
    }

    pub fn symbols(&self) -> &[String] {
        &self.manifest.symbols
    }

    /// The days that are not sealed. There is at least one.
    pub fn dates(&self) -> &[Date] {
        &self.manifest.dates[..self.open_days]
    }

    pub fn sealed_dates(&self) -> &[Date] {
        &self.manifest.dates[self.open_days..]
    }

    pub fn first_day(&self) -> Date {
        self.manifest.dates[0]
    }

    /// The last day that is not sealed.
    pub fn last_day(&self) -> Date {
        self.manifest.dates[self.open_days - 1]
    }

    /// Every day, with the number of symbols that have a close on it.
    pub fn coverage(&self) -> impl Iterator<Item = (Date, u32)> {
        self.manifest.dates.iter().copied().zip(self.manifest.coverage.iter().copied())
    }

    /// The days up to the seal, with the membership and with those of the named fields and groups
    /// that the version has.
    pub fn load(&self, names: &[impl AsRef<str>]) -> Result<Panel> {
        self.panel(names, self.open_days)
    }

    /// As [`load`](Self::load), up to `last_day`. That may be after the seal only if the seal has
    /// since been moved back from there, so that earlier work can always be done again.
    pub fn load_through(&self, names: &[impl AsRef<str>], last_day: Date) -> Result<Panel> {
        let days = self.manifest.dates.partition_point(|&date| date <= last_day).max(1);
        match self.set.was_ever_open(self.manifest.dates[days - 1]) {
            true => self.panel(names, days),
            false => Err(PricesError::Sealed { name: self.name().clone(), seal: self.last_day() }),
        }
    }

    /// Every day. The opening is on record before the panel is handed out.
    pub fn open_hold_out(
        &self,
        names: &[impl AsRef<str>],
        by: &str,
        purpose: &str,
    ) -> Result<Opened> {
        if self.sealed_dates().is_empty() {
            return Err(PricesError::refused(
                format!("This version of {} has no sealed days", self.name()),
                "Move the seal, or import newer days",
            ));
        }
        let panel = self.panel(names, self.manifest.dates.len())?;
        Catalogue::change(self.prices.folder(), &Cancel::default(), |catalogue| {
            let set = catalogue.set_mut(self.name().as_str())?;
            set.record(
                by,
                OpeningKind::Tested { version: self.id().clone(), purpose: purpose.into() },
            );
            Ok(Opened { panel, seal: self.last_day(), openings: set.openings.len() as u32 })
        })
    }

    fn panel(&self, names: &[impl AsRef<str>], days: usize) -> Result<Panel> {
        let is_named = |name: &str| names.iter().any(|it| it.as_ref().eq_ignore_ascii_case(name));
        let content =
            self.content(|name, kind| kind == ColumnKind::Membership || is_named(name))?;
        let manifest = self.prices.content_folder().join(self.id().as_str());
        content.into_panel(days).map_err(|fault| PricesError::damaged(manifest, fault))
    }

    pub(crate) fn content(&self, is_wanted: impl Fn(&str, ColumnKind) -> bool) -> Result<Content> {
        self.manifest.content(&self.prices.content_folder(), is_wanted)
    }
}
