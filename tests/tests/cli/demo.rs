use std::fs;

use alpha_tests::{Home, Output, assert_has};

use crate::error_code;

#[test]
fn makes_a_synced_home_with_real_funds_and_waiting_proposals() {
    let home = Home::new();
    let made = Output::of(home.command(["demo", "--json"]).arg(home.path())).ok().json();
    assert_eq!(made["funds"], 60);
    assert_eq!(home.origin_cell(1, "FundTicker"), Some("IVV".to_owned()));

    let status = home.status();
    assert_eq!((&status["sample"], &status["stale"]), (&true.into(), &false.into()));
    assert!(made["proposed"].as_u64().unwrap() > 0);
    assert_eq!(status["edits"]["proposed"], made["proposed"]);
    assert_eq!(fs::read_dir(home.user_folder()).unwrap().count(), 0, "it wrote outside its folder");
}

#[test]
fn its_proposals_are_the_same_when_a_client_makes_them() {
    let home = Home::new();
    let made = Output::of(home.command(["demo", "--json", "--no-proposals"]).arg(home.path()));
    assert!(home.edits().is_empty());
    let mut sidecar = home.sidecar();
    for proposal in made.ok().json()["proposals"].as_array().unwrap() {
        sidecar.call("update_fund", proposal.clone());
    }
    let cells = |home: &Home| -> Vec<_> {
        home.edits().iter().map(|edit| (edit["key"].clone(), edit["column"].clone())).collect()
    };
    assert_eq!(cells(&home), cells(&Home::demo()));
}

#[test]
fn a_relative_folder_with_awkward_characters_works_from_elsewhere() {
    let home = Home::new();
    let name = "it's a \"sample\" #1: é";
    assert_has(&home.run(["demo", name]).ok().stdout, "60 funds");
    let mut sync = home.isolated(alpha_tests::programs::binary("alpha-mcp"));
    sync.current_dir(home.user_folder()).arg("--home").arg(home.working_folder().join(name));
    assert_eq!(Output::of(sync.args(["sync", "--json"])).ok().json()["pages_updated"], 0);
}

#[test]
fn never_overwrites_a_home_in_use() {
    let home = Home::new();
    home.set("DB_ORIGIN", "/data/Global.db");
    let settings = fs::read(home.path().join(".env")).unwrap();
    error_code(&Output::of(home.command(["demo", "--json"]).arg(home.path())));
    assert_eq!(fs::read(home.path().join(".env")).unwrap(), settings);
    assert!(!home.origin().exists());
}
