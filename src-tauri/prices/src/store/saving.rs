//! Making a version the newest of its set.

use std::str::FromStr;

use alpha_base::cancel::Cancel;
use jiff::Timestamp;
use jiff::civil::Date;
use rayon::prelude::*;

use super::catalogue::Catalogue;
use super::manifest::Manifest;
use super::{ColumnSummary, PriceSet, Prices, Snapshot, Version};
use crate::content::{Column, Content, Values};
use crate::{PricesError, Result, SetName, VersionId, Warning, WarningKind};

/// The share of the days, at the end, that is sealed.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct HoldOut(f64);

#[derive(Debug, Clone, PartialEq, serde::Serialize, specta::Type)]
#[serde(rename = "SavedPrices")]
pub struct Saved {
    pub set: PriceSet,
    /// False if the newest version had this content already.
    pub is_new: bool,
}

/// A version that is ready to be saved.
pub(crate) struct Draft {
    pub(crate) content: Content,
    pub(crate) source: String,
    pub(crate) warnings: Vec<Warning>,
    pub(crate) synthetic: bool,
}

impl HoldOut {
    pub const NONE: Self = Self(0.0);
    const MOST: f64 = 0.9;

    pub fn new(share: f64) -> Result<Self> {
        (0.0..=Self::MOST)
            .contains(&share)
            .then_some(Self(share))
            .ok_or_else(|| Self::refusal(share))
    }

    fn refusal(given: impl std::fmt::Display) -> PricesError {
        PricesError::refused(
            format!("The hold-out must be a share from 0 to {}, not {given}", Self::MOST),
            "Give 0.2 to seal the last fifth of the days, or 0 to seal none",
        )
    }

    fn seal(self, dates: &[Date]) -> Option<Date> {
        let sealed = ((dates.len() as f64 * self.0).round() as usize).min(dates.len() - 1);
        (self.0 > 0.0).then(|| dates[dates.len() - 1 - sealed])
    }
}

impl Default for HoldOut {
    fn default() -> Self {
        Self(0.2)
    }
}

impl FromStr for HoldOut {
    type Err = PricesError;

    /// `0.2` or `20%`.
    fn from_str(typed: &str) -> Result<Self> {
        let (number, whole) =
            typed.strip_suffix('%').map_or((typed, 1.0), |number| (number, 100.0));
        Self::new(number.trim().parse::<f64>().map_err(|_| Self::refusal(typed))? / whole)
    }
}

impl Prices {
    /// `make` is given the set's newest version, which no other process can change meanwhile.
    /// Without a `hold_out`, a new set gets the usual one and an old set keeps its seal. A hidden
    /// set comes back into view.
    pub(crate) fn save(
        &self,
        name: &SetName,
        hold_out: Option<HoldOut>,
        by: &str,
        cancel: &Cancel,
        make: impl FnOnce(Option<Result<Snapshot>>) -> Result<Draft>,
    ) -> Result<Saved> {
        Catalogue::change(&self.folder, cancel, |catalogue| {
            let earlier = catalogue.sets.iter().position(|set| set.name.is(name.as_str()));
            let earlier = earlier.map(|index| catalogue.sets.remove(index));
            let newest = |set: &PriceSet| Snapshot::read(self, set.clone(), set.newest().clone());
            let mut draft = make(earlier.as_ref().map(newest))?;
            let seal = hold_out.unwrap_or_default().seal(&draft.content.dates);
            let mut set = earlier.unwrap_or_else(|| PriceSet {
                name: name.clone(),
                synthetic: draft.synthetic,
                hidden: false,
                seal,
                openings: Vec::new(),
                versions: Vec::new(),
            });
            require_same_kind(&set, &draft)?;
            set.hidden = false;
            if hold_out.is_some() && seal != set.seal {
                set.move_seal(seal, by);
                let moved = "The seal was moved, which counts as an opening of the hold-out.";
                draft.warnings.push(Warning::one(WarningKind::SealMoved, moved));
            }

            let id =
                Manifest::write(&self.content_folder(), &draft.content, set.versions.is_empty())?;
            let is_new = set.versions.last().is_none_or(|newest| newest.id != id);
            if is_new {
                set.versions.retain(|version| version.id != id);
                set.versions.push(draft.into_version(id));
            }
            set.require_open_days()?;
            catalogue.sets.push(set.clone());
            Ok(Saved { set, is_new })
        })
    }
}

fn require_same_kind(set: &PriceSet, draft: &Draft) -> Result<()> {
    let fault = match (set.synthetic, draft.synthetic) {
        (true, false) => "is synthetic, so nothing can be imported into it",
        (false, true) => "holds imported prices, so it cannot take synthetic ones",
        _ => return Ok(()),
    };
    Err(PricesError::refused(format!("The price set {} {fault}", set.name), "Choose another name"))
}

impl Draft {
    fn into_version(mut self, id: VersionId) -> Version {
        let Content { dates, symbols, columns } = &self.content;
        let close = self.content.grid("close").unwrap_or_default();
        let beside_closes = |values: &[f32]| {
            let days = close.chunks(symbols.len()).zip(values.chunks(symbols.len()).cycle());
            let both = |(close, value): &(&f32, &f32)| !close.is_nan() & !value.is_nan();
            days.map(|(close, values)| close.iter().zip(values).filter(both).count()).sum::<usize>()
        };
        let closes = beside_closes(close).max(1);
        let summary = |(name, column): (&String, &Column)| {
            let filled = match &column.values {
                Values::Grid(values) => beside_closes(values),
                Values::Steps(steps) => beside_closes(&steps.on(dates, symbols)),
            };
            let filled = (filled as f64 / closes as f64) as f32;
            ColumnSummary { name: name.clone(), kind: column.kind, filled }
        };
        self.warnings.sort_by_key(|warning| warning.kind);
        Version {
            id,
            imported_at: Timestamp::now(),
            source: self.source,
            symbols: symbols.len() as u32,
            days: dates.len() as u32,
            first_day: dates[0],
            last_day: dates[dates.len() - 1],
            columns: columns.par_iter().map(summary).collect(),
            warnings: self.warnings,
        }
    }
}
