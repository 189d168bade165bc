//! The engine, through its public interface.

#![allow(clippy::unwrap_used, reason = "a test that cannot run has failed")]

mod batches;
mod findings;
mod generate;
mod known_bugs;
mod limits;
mod manual;
mod positions;
mod properties;
mod reference;
mod reports;
mod settings;
mod support;
mod worked_values;
