//! What a new version takes over from the one before it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::limits;
use super::notes::Notes;
use crate::content::{Column, ColumnKind, Content, Values};
use crate::warning::counted;
use crate::{Result, Snapshot, Warning, WarningKind};

/// What becomes of the prices that a set has already. Its groups, membership and accounts are kept
/// either way.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename = "PriceMerge", rename_all = "snake_case")]
pub enum Merge {
    /// They stay, except where the new files have a value for the same symbol and day.
    Add,
    Replace,
}

impl Merge {
    /// Files that begin after the set does and reach its end bring newer days. Files with no closes
    /// bring something else. Any others are the whole history again.
    pub(super) fn usual(earlier: &Snapshot, new: &Content) -> Self {
        let version = earlier.version();
        match (new.dates.first(), new.dates.last(), new.grid("close")) {
            (Some(&first), Some(&last), Some(_))
                if first <= version.first_day || last < version.last_day =>
            {
                Self::Replace
            }
            _ => Self::Add,
        }
    }

    pub(super) fn apply(
        self,
        earlier: &Snapshot,
        new: Content,
        notes: &mut Notes,
    ) -> Result<Content> {
        let is_kept =
            |kind| kind != ColumnKind::Derived && (self == Self::Add || kind != ColumnKind::Daily);
        let mut old = earlier.content(|name, kind| {
            is_kept(kind) && (self == Self::Add || !new.columns.contains_key(name))
        })?;
        if new.dates.is_empty() {
            return Ok(old);
        }
        if self == Self::Replace {
            notes.warn(replaced(&old, &new));
            old.columns.extend(new.columns);
            return Ok(Content { columns: old.columns, ..new });
        }
        notes.assume("Added these prices to those that the set had.");
        let dates = BTreeSet::from_iter(old.dates.iter().chain(&new.dates).copied());
        let symbols = BTreeSet::from_iter(old.symbols.iter().chain(&new.symbols).cloned());
        let grids =
            old.columns.iter().chain(&new.columns).filter(|it| it.1.kind == ColumnKind::Daily);
        limits::check(dates.len(), symbols.len(), BTreeSet::from_iter(grids.map(|it| it.0)).len())?;
        let mut both = Content {
            dates: Vec::from_iter(dates),
            symbols: Vec::from_iter(symbols),
            ..Content::default()
        };
        notes.warn(revised(&old, &new));
        lay_over(&mut both, old);
        lay_over(&mut both, new);
        Ok(both)
    }
}

/// Copies the values of `top` whose days and symbols `base` has. A gap hides nothing.
pub(super) fn lay_over(base: &mut Content, top: Content) {
    let days = Vec::from_iter(top.dates.iter().map(|date| base.dates.binary_search(date).ok()));
    let symbols =
        Vec::from_iter(top.symbols.iter().map(|symbol| base.symbols.binary_search(symbol).ok()));
    let width = base.symbols.len();
    for (name, Column { kind, values }) in top.columns {
        let below = base.columns.remove(&name).filter(|below| below.kind == kind);
        let values = match (below.map(|below| below.values), values) {
            (Some(Values::Steps(below)), Values::Steps(steps)) => {
                Values::Steps(below.followed_by(&steps))
            }
            (_, Values::Steps(steps)) => Values::Steps(steps),
            (below, Values::Grid(values)) => {
                let mut grid = match below {
                    Some(Values::Grid(grid)) => grid,
                    _ => vec![f32::NAN; base.dates.len() * width],
                };
                for (day, row) in days.iter().zip(values.chunks(symbols.len())) {
                    for (symbol, &value) in
                        symbols.iter().zip(row).filter(|(_, value)| !value.is_nan())
                    {
                        if let (Some(day), Some(symbol)) = (day, symbol) {
                            grid[day * width + symbol] = value;
                        }
                    }
                }
                Values::Grid(grid)
            }
        };
        base.columns.insert(name, Column { kind, values });
    }
}

fn replaced(old: &Content, new: &Content) -> Option<Warning> {
    let lost = old.symbols.iter().filter(|symbol| new.symbols.binary_search(symbol).is_err());
    Warning::about(WarningKind::Replaced, lost, Clone::clone, |count| {
        format!(
            "These files replace the set's prices, and lack {} that it had.",
            counted(count, "symbol")
        )
    })
}

/// A vendor adjusts the whole history after a split or a dividend, so newer days may not fit the old.
fn revised(old: &Content, new: &Content) -> Option<Warning> {
    let (before, after) = (old.grid("close")?, new.grid("close")?);
    let day = old.dates.binary_search(&new.dates[0]).ok().filter(|&day| day > 0)?;
    let changed = new.symbols.iter().zip(after).filter_map(|(symbol, &after)| {
        let before = before[day * old.symbols.len() + old.symbols.binary_search(symbol).ok()?];
        ((after / before - 1.0).abs() > 1e-3).then_some((symbol, before, after))
    });
    let example =
        |(symbol, before, after)| format!("{symbol} on {}: {before} is now {after}", new.dates[0]);
    Warning::about(WarningKind::Replaced, changed, example, |count| {
        format!(
            "The new files give other closes than the set had for {}. If their history has been \
             adjusted since, import all of it again.",
            counted(count, "symbol")
        )
    })
}
