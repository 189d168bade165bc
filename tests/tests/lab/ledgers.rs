//! Which ledger a command uses.

use std::fs;

use alpha_tests::{Home, Output, assert_has};

#[test]
fn the_flag_wins_over_the_variable_and_that_over_the_per_user_ledger() {
    let home = Home::new();
    let init = |flags: &str, url: &str| {
        Output::of(home.lab_command(&format!("init {flags}")).env("ALPHA_LAB_DATABASE_URL", url))
            .ok()
    };
    assert_has(&init("--db flag.db", "sqlite:///url.db").stdout, "work/flag.db");
    assert_has(&init("", "sqlite:///url.db").stdout, "work/url.db");
    let ignored = init("", "postgresql://me:hunter2@db/lab");
    assert_has(&ignored.stdout, "home/alpha_lab.db");
    assert!(ignored.stderr.contains("only SQLite") && !ignored.stderr.contains("hunter2"));
}

#[test]
fn an_old_ledger_in_the_folder_is_pointed_out_and_never_changed() {
    let home = Home::new();
    let old = home.working_folder().join("alpha_lab.db");
    rusqlite::Connection::open(&old).unwrap().execute_batch("CREATE TABLE runs (id)").unwrap();
    let before = fs::read(&old).unwrap();
    assert_has(
        &home.lab("run list").ok().stderr,
        "./alpha_lab.db exists, but the ledger in use is",
    );
    home.lab("init --db alpha_lab.db").refused("cards import");
    let importing = home.lab("cards import --from alpha_lab.db").stderr;
    assert!(importing.contains("cannot be read") && !importing.contains("cards import"));
    assert_eq!(fs::read(&old).unwrap(), before);
}
