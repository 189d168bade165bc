//! `setup`, `remove`, `clients` and `doctor`, through the real binary in a scratch home.

#![allow(clippy::unwrap_used, reason = "a panic in a helper fails its test, as it should")]

mod doctor;
mod files;
mod people;
mod real;
mod sidecar;

use std::path::Path;

use alpha_tests::Home;
use serde_json::Value;

const CURSOR: &str = ".cursor/mcp.json";
const CODEX: &str = ".codex/config.toml";

fn client(home: &Home, id: &str) -> Value {
    home.run(["clients", "--json"])
        .ok()
        .json()
        .as_array()
        .unwrap()
        .iter()
        .find(|one| one["id"] == id)
        .unwrap()
        .clone()
}

fn read(file: impl AsRef<Path>) -> String {
    std::fs::read_to_string(file).unwrap()
}
