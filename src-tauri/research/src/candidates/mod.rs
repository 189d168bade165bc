//! A person's candidates: reading a list, checking it, and adding it to a run.

mod admission;
mod check;
mod list;
mod proposal;
mod suggestions;
mod sweep;
mod table;
mod templates;

pub use admission::{Added, Skipped};
pub(crate) use admission::{Admission, add, add_own, admit, require_no_search};
pub use check::{Checked, Checker, ListCheck};
pub use list::CandidateList;
pub use proposal::Proposal;
pub use suggestions::Suggested;

use crate::ledger::RunReader;
use crate::{Lab, Result, RunId};

/// Adds candidates to a run. [`crate::Reports`] reads them back.
#[derive(Clone, Copy)]
pub struct Candidates<'a> {
    pub(crate) lab: &'a Lab,
}

impl Candidates<'_> {
    /// Adds the whole list or, if an entry is bad, none of it. The next execution takes them on.
    pub fn add(self, run: &RunId, list: CandidateList) -> Result<Added> {
        self.lab.write(|journal| add_own(journal, run, list))
    }

    /// What `checker` makes of a list, in short, with the entries that have been simulated before.
    pub fn summarise(self, checker: &Checker, list: &CandidateList) -> Result<ListCheck> {
        self.lab.read(|db| checker.summarise(db, list))
    }

    /// Says what the run would make of a list.
    pub fn checker(self, run: &RunId) -> Result<Checker> {
        self.lab.read(|db| Checker::of_run(RunReader { db, id: run }))
    }
}
