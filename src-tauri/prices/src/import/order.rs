//! Settling whether a file's dates have the day, the month or the year first.

use jiff::civil::Date;

use super::cell::date::{DateOrder, Written};
use super::cell::quoted;
use super::read::{Origin, Row};
use crate::{PricesError, Result};

/// What a file's dates have shown so far.
#[derive(Debug, Default, Clone)]
pub(super) struct Evidence {
    /// For each order, the first date that it cannot read.
    against: [Option<Example>; 3],
    /// For each order, the first date that it and the next order read differently.
    differing: [Option<Example>; 3],
}

#[derive(Debug, Clone)]
struct Example {
    line: u64,
    cell: String,
    written: Written,
}

impl Evidence {
    #[inline]
    pub(super) fn note(&mut self, written: Written, row: &Row, column: usize) {
        if matches!(written, Written::Known(_)) {
            return;
        }
        let example = || Example { line: row.line(), cell: quoted(row.cell(column)), written };
        let readings = DateOrder::ALL.map(|order| written.on(order));
        for (at, reading) in readings.iter().enumerate() {
            if reading.is_none() {
                self.against[at].get_or_insert_with(example);
            } else if *reading != readings[(at + 1) % 3] {
                self.differing[at].get_or_insert_with(example);
            }
        }
    }

    /// `later` is from further down the same file.
    pub(super) fn add(&mut self, later: &Self) {
        let ours = self.against.iter_mut().chain(&mut self.differing);
        for (ours, theirs) in ours.zip(later.against.iter().chain(&later.differing)) {
            *ours = ours.take().or_else(|| theirs.clone());
        }
    }

    /// The order, if only one fits every date.
    pub(super) fn proven(&self) -> Option<DateOrder> {
        let mut possible = self.possible();
        possible.next().filter(|_| possible.next().is_none())
    }

    /// The file's own dates come first. `given` is for a file whose dates leave it open.
    pub(super) fn settle(&self, origin: &Origin, given: Option<DateOrder>) -> Result<DateOrder> {
        let is_possible = |order: DateOrder| self.against[order as usize].is_none();
        let Some(first) = self.possible().next() else {
            let mut examples = Vec::from_iter(self.against[..2].iter().flatten());
            examples.sort_by_key(|example| example.line);
            let (one, other) = (examples[0], examples[1]);
            let fault = format!(
                "the date {} has its day and month in another order than {} on line {}",
                other.cell, one.cell, one.line
            );
            return Err(origin.bad_line(other.line, fault));
        };
        let doubt = DateOrder::ALL.into_iter().find_map(|order| {
            let next = DateOrder::ALL[(order as usize + 1) % 3];
            self.differing[order as usize]
                .as_ref()
                .filter(|_| is_possible(order) && is_possible(next))
        });
        match (doubt, given.filter(|&order| is_possible(order))) {
            (None, _) => Ok(first),
            (Some(_), Some(given)) => Ok(given),
            (Some(Example { line, cell, written }), None) => {
                let reading = |order| Some((order, written.on(order)?));
                let readings: Vec<(DateOrder, Date)> =
                    self.possible().filter_map(reading).collect();
                Err(PricesError::AmbiguousDates {
                    place: origin.place(*line),
                    cell: cell.clone(),
                    readings,
                })
            }
        }
    }

    fn possible(&self) -> impl Iterator<Item = DateOrder> {
        DateOrder::ALL.into_iter().filter(|&order| self.against[order as usize].is_none())
    }
}
