//! Opening the sealed hold-out for some of a search's finalists. Only a person's front end calls this.

use std::collections::BTreeSet;

use alpha_backtest::{Cancel, Engine, compile};
use alpha_base::sqlite::AsJson;
use alpha_search::Test;
use jiff::Timestamp;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::stored::Stored;
use super::{SearchEvent, Searches, prices};
use crate::ledger::{Event, RunReader};
use crate::{ResearchError, Result, RunId};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct HoldOutResult {
    /// Its place among the finalists, from 1.
    pub finalist: u32,
    /// Which opening of the price set's hold-out this was, from 1.
    pub opening: u32,
    pub at: Timestamp,
    pub by: String,
    pub from: Date,
    pub to: Date,
    #[serde(flatten)]
    pub test: Test,
}

/// The hold-out of the prices that a search froze, and what has been seen of it.
#[derive(Debug, Serialize, specta::Type)]
#[serde(rename = "SearchHoldOut")]
pub struct HoldOut {
    /// Its first and last days. None if no day is sealed.
    pub sealed: Option<(Date, Date)>,
    /// By anybody, for anything on this price set.
    pub openings: u32,
    pub results: Vec<HoldOutResult>,
}

impl Searches<'_> {
    pub fn hold_out(self, id: &RunId) -> Result<HoldOut> {
        let (stored, results) = self.lab.read(|db| {
            let reader = RunReader { db, id };
            Ok((Stored::require(reader)?, HoldOutResult::all(reader)?))
        })?;
        let snapshot = prices::snapshot(self.lab, &stored.set, &stored.prices)?;
        let days = unseen(snapshot.sealed_dates(), &stored);
        let sealed = Option::zip(days.first().copied(), days.last().copied());
        Ok(HoldOut { sealed, openings: snapshot.openings(), results })
    }

    /// Says why [`Self::open_hold_out`] would refuse, before a person is asked to confirm.
    pub fn check_opening(self, id: &RunId, finalists: &BTreeSet<u32>) -> Result<HoldOut> {
        let hold_out = self.hold_out(id)?;
        let Some(judgement) = self.lab.read(|db| Stored::require(RunReader { db, id }))?.judgement
        else {
            return Err(ResearchError::NotOpened("the search has no finalists yet".into()));
        };
        let count = judgement.finalists.len() as u32;
        let seen = hold_out.results.iter().find(|seen| finalists.contains(&seen.finalist));
        let why = if finalists.is_empty() {
            "no finalist was chosen".into()
        } else if let Some(place) = finalists.iter().find(|place| !(1..=count).contains(place)) {
            format!("there is no finalist {place}, since the search has {count}")
        } else if let Some(seen) = seen {
            format!("finalist {} has been tested on it already", seen.finalist)
        } else if hold_out.sealed.is_none() {
            "these prices have no sealed days".into()
        } else {
            return Ok(hold_out);
        };
        Err(ResearchError::NotOpened(why))
    }

    /// Tests those finalists, by their places from 1, on the sealed days. It counts as one opening,
    /// which is on record before any sealed day is read.
    pub fn open_hold_out(self, id: &RunId, finalists: &BTreeSet<u32>, by: &str) -> Result<HoldOut> {
        let _only_worker = self.lab.executor().lock(id)?;
        self.check_opening(id, finalists)?;
        let (stored, schema) = self.lab.read(|db| {
            let reader = RunReader { db, id };
            Ok((Stored::require(reader)?, prices::schema(reader)?))
        })?;
        let all = (1..).zip(stored.judgement.iter().flat_map(|judgement| &judgement.finalists));
        let chosen = all.filter(|(place, _)| finalists.contains(place));
        let expressions: Vec<_> = chosen.map(|(_, one)| one.expression.clone()).collect();
        let names = Vec::from_iter(prices::names_used(&expressions, &schema, &stored));
        let purpose = format!("Finalists of the search {id:.8}: {}", expressions.join("  |  "));
        let opened = prices::snapshot(self.lab, &stored.set, &stored.prices)?
            .open_hold_out(&names, by, &purpose)?;

        let (dates, mut engine) = (opened.panel.dates(), Engine::new(opened.panel.clone()));
        let last_seen = opened.seal.max(stored.terms.days.last_held_back);
        let days = dates.partition_point(|day| *day <= last_seen)..dates.len();
        let mut results = Vec::new();
        for (&finalist, expression) in finalists.iter().zip(&expressions) {
            let unusable = |why: String| ResearchError::bad(format!("Finalist {finalist}"), why);
            let program = compile(expression, &schema, &stored.terms.plan.settings)
                .map_err(|findings| unusable(super::new::messages(&findings)))?;
            let trial = engine.trial(&program, &Cancel::default());
            results.push(HoldOutResult {
                finalist,
                opening: opened.openings,
                at: Timestamp::now(),
                by: by.into(),
                from: dates[days.start],
                to: dates[days.end - 1],
                test: Test::of(&trial.map_err(|error| unusable(error.to_string()))?, days.clone()),
            });
        }
        let event = Event::Search(SearchEvent::HoldOutOpened(results).into());
        self.lab.write(|journal| journal.record(id, &event))?;
        self.hold_out(id)
    }
}

impl HoldOutResult {
    /// In the order of the finalists.
    pub(crate) fn all(reader: RunReader) -> Result<Vec<Self>> {
        let sql = "SELECT result FROM hold_out_results WHERE run_id = ? ORDER BY finalist";
        let rows: Vec<(AsJson<Self>,)> = reader.rows(sql)?;
        Ok(rows.into_iter().map(|(AsJson(result),)| result).collect())
    }
}

/// If the seal has been moved back since, the search has already seen the first of the sealed days.
fn unseen<'a>(sealed: &'a [Date], stored: &Stored) -> &'a [Date] {
    &sealed[sealed.partition_point(|day| *day <= stored.terms.days.last_held_back)..]
}
