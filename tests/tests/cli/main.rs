//! The `alpha-mcp` commands, through the real binary.

#![allow(clippy::unwrap_used, reason = "a panic in a helper fails its test, as it should")]

mod bulk;
mod demo;
mod handing_over;
mod installed;
mod output;
mod pending;
mod publish;
mod review;
mod settings;
mod status;
mod sync;
mod trust;

use alpha_tests::{Home, Output, VWCE, VWCE_ISIN};
use serde_json::json;

/// A sample home whose only edit, the id of which is returned, proposes VWCE's ISIN.
fn with_proposal() -> (Home, String) {
    let home = Home::demo_without_proposals();
    let id = home.propose(VWCE, json!({"ISIN": VWCE_ISIN}));
    (home, id)
}

fn with_approval() -> (Home, String) {
    let (home, id) = with_proposal();
    home.approve(&id);
    (home, id)
}

fn apply_to_origin(home: &Home) -> Output {
    Output::of(home.command(["pending", "apply", "--json", "--to"]).arg(home.origin()))
}

/// The code of a command that failed under `--json`, which must also explain itself on stderr.
#[track_caller]
fn error_code(output: &Output) -> String {
    assert_eq!(output.code, 1, "{output:#?}");
    assert!(output.stderr.contains("error: ") && output.stderr.contains("\nhint: "), "{output:#?}");
    output.json()["error"]["code"].as_str().expect("an error code").to_owned()
}
