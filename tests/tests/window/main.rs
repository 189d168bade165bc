//! The real `alpha-desk` window, under Xvfb and WebKitWebDriver.

#![allow(clippy::unwrap_used, reason = "a panic in a helper fails its test, as it should")]

mod arrivals;
mod bulk;
mod cards;
mod changed_origin;
mod crash;
mod deciding;
mod documents;
mod every_screen;
mod evidence;
mod filing;
mod grid;
mod help;
mod live;
mod local_runs;
mod long_list;
mod looks;
mod new_rows;
mod own_tables;
mod packages;
mod pointer;
mod policy;
mod prices;
mod provider_review;
mod proxy;
mod runs;
mod screens;
mod settings;
mod setup;
mod sheet;
mod signals;
mod status;
mod team;
mod three_hundred;
mod tour;
mod tray;
mod typed_work;
mod viewer;
mod whole_loop;
mod workbench;

use alpha_tests::Home;
use serde_json::Value;

const DETAILS: &str = "[aria-label=Details]";
const ROWS: &str = "[role=option]";
const CURSOR: &str = "[role=option][data-current]";

/// A home whose reviewer has given their name already.
fn named(home: Home) -> Home {
    home.set("REVIEWER", "Test reviewer");
    home
}

/// The edits in a state, each as "fund column".
fn in_state(home: &Home, state: &str) -> Vec<String> {
    let name = |edit: &Value| format!("{} {}", edit["fund"], edit["column"]).replace('"', "");
    home.edits().iter().filter(|edit| edit["state"] == state).map(name).collect()
}
