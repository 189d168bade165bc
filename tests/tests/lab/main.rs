//! `alpha-lab` and `alpha-lab-mcp`, through the real binaries.

#![allow(clippy::unwrap_used, reason = "a panic in a helper fails its test, as it should")]

mod backtest;
mod cards;
mod contract;
mod interrupted;
mod ledgers;
mod lists;
mod local;
mod mcp;
mod prices;
mod reports;
mod search;
mod verify;

use alpha_tests::Home;
use alpha_tests::lab::each;

/// A home with `fixture.json`, and a run that has frozen it and has room for all of it.
fn with_run(candidates: u32, pace_ms: u32) -> (Home, String) {
    let home = Home::new();
    let run = home.create_replay(candidates, pace_ms);
    (home, run)
}
