//! What is odd about a version's prices. Nothing here changes them.

use std::collections::BTreeMap;

use jiff::civil::Weekday;
use rayon::prelude::*;

use super::cell::symbol::letters;
use crate::content::{ColumnKind, Content, MEMBERSHIP, Values};
use crate::warning::counted;
use crate::{Warning, WarningKind};

/// A close that falls to this share of the one before, or rises by its inverse, may be a split.
const SPLIT: f32 = 0.6;
/// Splits that move a price less than that, and how near to one a night's move must be.
const SMALL_SPLITS: [f32; 2] = [2.0 / 3.0, 1.5];
const NEAR: f32 = 0.015;
/// Longer than any market's holidays.
const LONG_BREAK_DAYS: i32 = 12;

struct Survey<'a> {
    content: &'a Content,
    close: &'a [f32],
    /// Each symbol's first and last day with a close.
    lives: Vec<(usize, usize)>,
    is_stray: Vec<bool>,
}

pub(super) fn findings(content: &Content) -> Vec<Warning> {
    let Some(survey) = Survey::of(content) else { return Vec::new() };
    let checks: [fn(&Survey) -> Option<Warning>; 14] = [
        |it| it.survivorship(),
        |it| it.splits(),
        |it| it.stray_days(),
        |it| it.gaps(),
        |it| it.breaks(),
        |it| it.highs_below_lows(),
        |it| it.similar_symbols(),
        |it| it.empty("open"),
        |it| it.empty("high"),
        |it| it.empty("low"),
        |it| it.empty("volume"),
        |it| it.zero_volumes(),
        |it| it.late_starts(),
        |it| it.early_ends(),
    ];
    let is_derived =
        |name| content.columns.get(name).is_some_and(|it| it.kind == ColumnKind::Derived);
    let vwap = is_derived("vwap").then(|| {
        Warning::one(
            WarningKind::Assumed,
            "The files have no vwap, so it is (high + low + close) / 3.",
        )
    });
    let mut found: Vec<_> = checks.par_iter().filter_map(|check| check(&survey)).collect();
    found.extend(vwap);
    found
}

impl<'a> Survey<'a> {
    fn of(content: &'a Content) -> Option<Self> {
        let (close, symbols) = (content.grid("close")?, content.symbols.len());
        let (mut lives, mut closes) = (vec![(usize::MAX, 0); symbols], Vec::new());
        for (day, row) in close.chunks(symbols).enumerate() {
            let traded = lives.iter_mut().zip(row).filter(|(_, close)| !close.is_nan());
            closes.push(traded.map(|(life, _)| *life = (life.0.min(day), day)).count());
        }
        let is_weekend = |day: &usize| {
            matches!(content.dates[*day].weekday(), Weekday::Saturday | Weekday::Sunday)
        };
        let weekends_are_rare = 7 * (0..closes.len()).filter(is_weekend).count() < closes.len();
        let is_stray = |day: usize| {
            let alive = lives.iter().filter(|life| life.0 <= day && day <= life.1).count();
            weekends_are_rare && is_weekend(&day) || 2 * closes[day] < alive || closes[day] == 0
        };
        let is_stray = (0..closes.len()).map(is_stray).collect();
        Some(Self { content, close, lives, is_stray })
    }

    fn days(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.is_stray.len()).filter(|&day| !self.is_stray[day])
    }

    fn symbols(&self) -> impl Iterator<Item = (&'a String, (usize, usize))> {
        self.content.symbols.iter().zip(self.lives.iter().copied())
    }

    /// Files that were fetched over a few days end on different ones.
    fn leavers(&self) -> impl Iterator<Item = (&'a String, usize)> {
        let grace = (self.is_stray.len() / 50).min(5);
        let end = self.days().nth_back(grace).unwrap_or(0);
        self.symbols().map(|(symbol, life)| (symbol, life.1)).filter(move |&(_, last)| last < end)
    }

    fn survivorship(&self) -> Option<Warning> {
        let members_leave = match self.content.columns.get(MEMBERSHIP).map(|column| &column.values)
        {
            Some(Values::Steps(members)) => self.symbols().any(|(symbol, (_, last))| {
                let mut steps = members.steps.get(symbol).into_iter().flatten().skip(1);
                steps.any(|step| step.1.is_nan() && step.0 <= self.content.dates[last])
            }),
            _ => false,
        };
        let message = "No stock ever leaves this set, so it probably holds only those that survived. \
                       Survivorship bias makes results look better than they would have been.";
        (self.lives.len() > 1 && !members_leave && self.leavers().next().is_none())
            .then(|| Warning::one(WarningKind::Survivorship, message))
    }

    /// A split happens overnight, so a small one counts only if the open shows it too.
    fn splits(&self) -> Option<Warning> {
        let open = self.content.grid("open");
        let (mut before, mut found) = (vec![f32::NAN; self.lives.len()], Vec::new());
        let is_large = |ratio: f32| ratio <= SPLIT || ratio >= SPLIT.recip();
        for (day, row) in self.close.chunks(before.len()).enumerate() {
            for (cell, (before, &close)) in (day * row.len()..).zip(before.iter_mut().zip(row)) {
                let ratio = close / *before;
                if (ratio - 1.0).abs() > 0.3 {
                    let night = open
                        .map(|open| open[cell] / *before)
                        .filter(|it| !it.is_nan())
                        .unwrap_or(ratio);
                    let is_near = |split: &f32| {
                        [ratio, night].iter().all(|it| (it / split - 1.0).abs() < NEAR)
                    };
                    if is_large(ratio) || SMALL_SPLITS.iter().any(is_near) {
                        found.push((cell, ratio));
                    }
                }
                *before = if close.is_nan() { *before } else { close };
            }
        }
        let example = |(cell, ratio): (usize, f32)| {
            format!("{}: {:+.0}%", self.content.place(cell), 100.0 * (ratio - 1.0))
        };
        Warning::about(WarningKind::Splits, found, example, |count| {
            format!(
                "Found {} that may come from unadjusted splits, spin-offs or wrong prices. A backtest takes each for a real return.",
                counted(count, "jump")
            )
        })
    }

    fn stray_days(&self) -> Option<Warning> {
        let days =
            self.close.chunks(self.lives.len()).enumerate().filter(|(day, _)| self.is_stray[*day]);
        let example = |(day, row): (usize, &[f32])| {
            let closes = counted(row.iter().filter(|close| !close.is_nan()).count(), "close");
            format!("{}, with {closes}", self.content.dates[day].strftime("%Y-%m-%d, a %A"))
        };
        Warning::about(WarningKind::StrayDays, days, example, |count| {
            format!(
                "Kept {}, at a weekend or with few closes. A stock with no close on such a day has no \
                 return on it or on the next.",
                counted(count, "stray day")
            )
        })
    }

    fn gaps(&self) -> Option<Warning> {
        let symbols = self.lives.len();
        let mut missing = vec![(0, 0); symbols];
        for day in self.days() {
            let row = self.close[day * symbols..].iter().zip(&self.lives).zip(&mut missing);
            for (_, (count, first)) in
                row.filter(|((close, life), _)| close.is_nan() && life.0 < day && day < life.1)
            {
                (*count, *first) = (*count + 1, if *count == 0 { day } else { *first });
            }
        }
        let total = missing.iter().map(|missing| missing.0).sum();
        let gapped = self.content.symbols.iter().zip(missing).filter(|(_, missing)| missing.0 > 0);
        let example = |(symbol, (count, first)): (_, (_, usize))| {
            format!("{symbol}: {}, from {}", counted(count, "day"), self.content.dates[first])
        };
        Warning::about(WarningKind::Gaps, gapped, example, |count| {
            format!(
                "Found gaps in {}, with {} in all.",
                counted(count, "symbol"),
                counted(total, "missing close")
            )
        })
    }

    fn breaks(&self) -> Option<Warning> {
        let pairs = self
            .content
            .dates
            .windows(2)
            .filter(|pair| (pair[1] - pair[0]).get_days() > LONG_BREAK_DAYS);
        Warning::about(
            WarningKind::Gaps,
            pairs,
            |pair| format!("{} to {}", pair[0], pair[1]),
            |count| {
                format!(
                    "Found {} of over {LONG_BREAK_DAYS} days in the calendar. Each counts as one day.",
                    counted(count, "gap")
                )
            },
        )
    }

    fn highs_below_lows(&self) -> Option<Warning> {
        let pairs = self.content.grid("high")?.iter().zip(self.content.grid("low")?);
        self.cells(WarningKind::HighBelowLow, pairs.map(|(high, low)| high < low), |count| {
            format!("Kept {} with the high below the low.", counted(count, "row"))
        })
    }

    fn empty(&self, name: &str) -> Option<Warning> {
        let pairs = self.content.grid(name)?.iter().zip(self.close);
        self.cells(
            WarningKind::EmptyValues,
            pairs.map(|(value, close)| value.is_nan() && !close.is_nan()),
            |count| format!("Found {} with a close but no {name}.", counted(count, "row")),
        )
    }

    fn zero_volumes(&self) -> Option<Warning> {
        let volumes = self.content.grid("volume")?.iter();
        self.cells(WarningKind::ZeroVolumes, volumes.map(|&volume| volume == 0.0), |count| {
            format!("Found {} with a volume of zero.", counted(count, "row"))
        })
    }

    fn late_starts(&self) -> Option<Warning> {
        let start = self.days().next()?;
        let late = self.symbols().filter(|(_, life)| life.0 > start);
        let example =
            |(symbol, life): (_, (usize, _))| format!("{symbol} on {}", self.content.dates[life.0]);
        Warning::about(WarningKind::LateStarts, late, example, |count| {
            format!("Prices start late for {}.", counted(count, "symbol"))
        })
    }

    fn early_ends(&self) -> Option<Warning> {
        let example =
            |(symbol, last): (_, usize)| format!("{symbol} on {}", self.content.dates[last]);
        Warning::about(WarningKind::EarlyEnds, self.leavers(), example, |count| {
            format!("Prices end early for {}.", counted(count, "symbol"))
        })
    }

    fn similar_symbols(&self) -> Option<Warning> {
        let mut alike = BTreeMap::<_, Vec<&str>>::new();
        self.content
            .symbols
            .iter()
            .for_each(|symbol| alike.entry(letters(symbol)).or_default().push(symbol));
        let several = alike.into_values().filter(|symbols| symbols.len() > 1);
        Warning::about(
            WarningKind::SimilarSymbols,
            several,
            |symbols| symbols.join(" and "),
            |count| {
                format!(
                    "Found {} spelt in more than one way. Each spelling counts as a stock of its own.",
                    counted(count, "symbol")
                )
            },
        )
    }

    fn cells(
        &self,
        kind: WarningKind,
        is_odd: impl Iterator<Item = bool>,
        message: impl FnOnce(usize) -> String,
    ) -> Option<Warning> {
        let cells = is_odd.enumerate().filter(|cell| cell.1);
        Warning::about(kind, cells, |(cell, _)| self.content.place(cell), message)
    }
}
