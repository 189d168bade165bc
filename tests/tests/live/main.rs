//! Live research through the real `alpha-lab` and a real keychain, against stand-ins behind real HTTP.

#![allow(clippy::unwrap_used, reason = "a panic in a helper fails its test, as it should")]

mod account;
mod catalogue;
mod chaos;
mod checks;
mod memory;
mod pauses;
mod roles;

use alpha_tests::brain::{PASSWORD, idea};
use alpha_tests::{Brain, Home};
use serde_json::Value;

fn signed_in(flags: &str) -> (Home, Brain) {
    let home = Home::new().with_keychain();
    let brain = Brain::named_in(&home);
    home.sign_in(PASSWORD, flags).ok();
    (home, brain)
}

/// A live run of these ideas.
fn run_of(home: &Home, ideas: impl IntoIterator<Item = usize>, flags: &str) -> String {
    let run = home.create_run(&format!("--adapter live {flags}"));
    home.write("ideas.txt", ideas.into_iter().map(idea).collect::<Vec<_>>().join("\n"));
    home.lab(&format!("candidates add {run} --file ideas.txt")).ok();
    run
}

/// Returns the reason to stop, or else `COMPLETED`.
#[track_caller]
fn finish(home: &Home, run: &str) -> String {
    let ended = home.lab(&format!("run resume {run} --wait")).ok().json();
    home.lab(&format!("verify {run}")).ok();
    ended["stop_reason"].as_str().or(ended["status"].as_str()).unwrap().into()
}

fn summary(home: &Home, run: &str) -> Value {
    let runs = home.lab("run list --json").ok().json();
    runs.as_array().unwrap().iter().find(|one| one["run_id"] == run).unwrap().clone()
}
