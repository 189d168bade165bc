//! The research ledger. A run changes only through an [`Event`], which one function turns into
//! rows; `verify` gives the same events to the same function and compares.

mod event;
mod journal;
mod project;
mod read;

use alpha_base::ledger::Schema;
pub(crate) use event::{Decision, Event, Identity};
pub(crate) use journal::{Journal, new_id};
pub(crate) use project::{project, project_count};
pub(crate) use read::{Attempt, Candidate, Run, RunReader, Usage, run_of};

pub(crate) const SCHEMA: Schema = Schema {
    application_id: i32::from_be_bytes(*b"ADRS"),
    migrations: &[
        include_str!("../../../../migrations/research/001_runs.sql"),
        include_str!("../../../../migrations/research/002_cards.sql"),
        include_str!("../../../../migrations/research/003_names_and_room.sql"),
        include_str!("../../../../migrations/research/004_report_indexes.sql"),
        include_str!("../../../../migrations/research/005_trials.sql"),
        include_str!("../../../../migrations/research/006_memory.sql"),
        include_str!("../../../../migrations/research/007_searches.sql"),
    ],
};
