//! Searches for signals. A search is a local run whose candidates are its finalists.
//!
//! Its terms and its verdict are events of the run. Each trial is one row of `trials` with a small
//! outcome beside it, and telling the search those outcomes again is how it resumes and is verified.

mod execute;
mod hold_out;
mod ideas;
mod new;
mod prices;
mod replay;
mod report;
mod stored;
mod verify;
mod words;

pub use alpha_search::{Finalist, Judgement, Verdict as SearchVerdict};
pub(crate) use execute::Ending;
pub use hold_out::{HoldOut, HoldOutResult};
pub(crate) use ideas::take_ideas;
pub use new::{NewSearch, SearchForm};
pub use report::SearchReport;
pub use stored::SearchStatus;
pub(crate) use stored::{SearchEvent, project};
pub use verify::Recompute;
pub(crate) use words::p_value;

use crate::ledger::RunReader;
use crate::{Lab, Result, RunId};

/// Creates searches and reads them. [`crate::Executor::local`] starts and resumes one.
#[derive(Clone, Copy)]
pub struct Searches<'a> {
    pub(crate) lab: &'a Lab,
}

impl Searches<'_> {
    pub fn report(self, id: &RunId) -> Result<SearchReport> {
        self.lab.read(|db| {
            let reader = RunReader { db, id };
            SearchReport::of(reader, stored::Stored::require(reader)?)
        })
    }
}
