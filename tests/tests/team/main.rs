//! Several homes on one origin and one team record, through the real commands and sidecars.

#![allow(clippy::unwrap_used, reason = "a panic in a helper fails its test, as it should")]

mod assistants;
mod commands;
mod over_ssh;

use alpha_tests::{Home, Output};
use serde_json::Value;

/// `line` is split at its spaces.
fn run(home: &Home, line: &str) -> Output {
    home.run(line.split(' '))
}

/// What a command prints under `--json`. It must succeed.
#[track_caller]
fn json_of(home: &Home, line: &str) -> Value {
    run(home, &format!("{line} --json")).ok().json()
}

/// For each object of an array, these of its values, with a bar between them.
#[track_caller]
fn table(objects: &Value, keys: &[&str]) -> Vec<String> {
    let cell = |value: &Value| value.as_str().map_or(value.to_string(), Into::into);
    let row = |object: &Value| Vec::from_iter(keys.iter().map(|&key| cell(&object[key]))).join("|");
    objects.as_array().unwrap().iter().map(row).collect()
}
