//! Two promises to each release: its interface is still there, and its homes still open whole.
//!
//! `tests/releases` has a folder for each released commit, which `cargo xtask record-release` made
//! with that commit's own programs.

#![allow(clippy::unwrap_used, reason = "a panic in a helper fails its test, as it should")]

mod answers;
mod archive;
mod filling;
mod interface;
mod recording;
mod steps;

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use alpha_tests::{Home, assert_has, programs};
use serde_json::{Value, json};

use crate::steps::Desk;

const HOME: &str = "home.tar.gz";
const INTERFACE: &str = "interface.jsonl";
const ANSWERS: &str = "answers.jsonl";
/// Written by hand: how each line starts that reports an intended change, such as a correction.
const ACCEPTED: &str = "accepted.txt";

#[test]
fn every_released_command_flag_tool_prompt_and_setting_is_still_there() {
    let today = interface::describe(&programs::in_checkout(".env.example"));
    for release in releases() {
        let breaks = interface::breaks(&json_lines(release.join(INTERFACE)), &today);
        assert!(breaks.is_empty(), "since {}:\n{}", release.display(), breaks.join("\n"));
    }
}

#[test]
fn a_released_home_gives_the_answers_that_it_gave_and_work_in_it_goes_on() {
    for release in releases() {
        let desk = Desk::open(&release.join(HOME));
        let mut changes = Vec::new();
        for recorded in json_lines(release.join(ANSWERS)) {
            let step = &recorded["step"];
            let lost = answers::lost(&recorded["answer"], &desk.take(step));
            changes.extend(lost.iter().map(|loss| format!("{}: {loss}", steps::name(step))));
        }
        let accepted = fs::read_to_string(release.join(ACCEPTED)).unwrap_or_default();
        for start in accepted.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let found = changes.extract_if(.., |change| change.starts_with(start)).count();
            assert!(found > 0, "{ACCEPTED} has a change that does not happen: {start}");
        }
        assert!(changes.is_empty(), "since {}:\n{}", release.display(), changes.join("\n"));
        assert!(!desk.home.path().join("Global.db.pending.sql.altered").exists());
    }
}

#[test]
fn a_released_home_knows_what_a_person_did_and_tells_a_new_team_all_of_its_history() {
    let events = |home: &Home| {
        let history = home.run(["history", "--json"]).ok().json();
        let edits = history.as_array().unwrap().iter().filter(|event| !event["uid"].is_null());
        let told = edits.map(|event| format!("{} {} {}", event["uid"], event["what"], event["at"]));
        told.collect::<HashSet<_>>()
    };
    for release in releases() {
        let home = archive::unpack(&release.join(HOME));
        let again = home.propose(filling::UNDONE, json!({"IndexName": "A third index"}));
        assert_has(&home.edit(&again)["findings"], "differs_from_correction");

        let edits = home.edits();
        let uids: HashSet<_> = edits.iter().map(|edit| edit["uid"].as_str().unwrap()).collect();
        assert_eq!(uids.len(), edits.len());

        let (alone, colleague) = (events(&home), Home::new());
        assert!(alone.len() > edits.len());
        home.run(["team", "init"]).ok();
        colleague.set("DB_ORIGIN", home.origin()).run(["team", "join"]).ok();
        assert_eq!(events(&colleague), alone);
    }
}

#[test]
fn a_released_homes_documents_are_read_again_before_a_dry_run_reports_on_them() {
    for release in releases() {
        let plan = archive::unpack(&release.join(HOME)).run(["publish", "--dry-run", "--json"]);
        assert_eq!(plan.ok().json()["changes"][0]["evidence"]["result"], "found");
    }
}

fn releases() -> Vec<PathBuf> {
    let folders = fs::read_dir(programs::in_checkout("tests/releases")).unwrap();
    let folders: Vec<_> = folders.map(|folder| folder.unwrap().path()).collect();
    assert!(!folders.is_empty());
    folders
}

fn json_lines(file: PathBuf) -> Vec<Value> {
    let text = fs::read_to_string(file).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
