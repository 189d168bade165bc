//! The app with its window closed.

use std::collections::HashSet;

use alpha_tests::{App, Home, SilentHost, Tray, VWCE, VWCE_ISIN, lab, wait};
use serde_json::json;

#[test]
fn the_menu_and_the_icon_follow_the_home_and_sync_it() {
    let home = Home::demo_without_proposals();
    let (tray, notices) = (Tray::on(&home), home.calls_to("org.freedesktop.Notifications"));
    let mut app = App::start(&home, &["--hidden"]);
    let mut shapes = HashSet::from([tray.shows("Up to date").shape()]);
    assert_eq!(
        tray.labels(),
        [
            "Up to date: synced just now",
            "No edits waiting",
            "Sync now",
            "Review",
            "Open Alpha Desk",
            "Quit"
        ]
    );
    assert!(!app.has_window());

    home.propose(VWCE, json!({"ISIN": VWCE_ISIN}));
    home.propose(VWCE, json!({"IndexName": "Ours"}));
    shapes.insert(tray.shows("2 edits waiting").shape());
    home.at_origin(&format!("UPDATE FundsDataSets SET IndexName = 'Theirs' WHERE ID = {VWCE}"));
    tray.click("Sync now");
    notices.include("1 new proposal and 1 new conflict");
    home.run(["review", "list"]).ok();
    home.run(["review", "reject", "1", "2", "--reviewer", "R"]).ok();

    home.set("DB_ORIGIN", "/no/such/Global.db");
    tray.shows("Still on the old database");
    shapes.insert(tray.click("Sync now").shows("Sync failed").shows("No edits").shape());
    notices.include("The sync failed");

    // With a copy of another origin in use, a failure would be more than being offline.
    std::fs::remove_file(home.replica()).unwrap();
    let host = SilentHost::serve(&home);
    let mut elsewhere = home.command(["sync"]).spawn().unwrap();
    let caller = host.caller();
    shapes.insert(tray.shows("Syncing").shape());
    drop(caller);
    wait::for_exit(&mut elsewhere);
    shapes.insert(tray.shows("Offline").shape());
    assert_eq!(shapes.len(), 5);

    tray.click("Quit");
    assert!(app.exit_status().success());
}

#[test]
fn it_syncs_by_itself_once_the_replica_is_stale() {
    let home = Home::demo_without_proposals();
    home.at_origin("CREATE TABLE Later (a)");
    let _app = App::start(home.set("DB_MAX_AGE", "3"), &[]);
    let replica = || std::fs::read(home.path().join("Global.db.synced")).unwrap();
    let first = replica();
    wait::until("a sync", || (replica() != first).then_some(()));
    alpha_tests::assert_has(
        &home.set("DB_MAX_AGE", "0").sidecar().call("list_tables", json!({})),
        "Later",
    );
}

#[test]
fn closing_the_window_frees_the_web_view_and_a_second_launch_brings_it_back() {
    let home = Home::new();
    let tray = Tray::on(&home);
    let app = App::start(&home, &[]);
    for reopen in [&(|| _ = tray.click("Review")) as &dyn Fn(), &|| drop(app.launch_again().ok())] {
        wait::until("the web view", || app.has_web_view().then_some(()));
        app.close_window();
        wait::until("the web view to end", || (!app.has_web_view()).then_some(()));
        reopen();
        wait::until("the window", || app.has_window().then_some(()));
    }
    assert!(std::fs::read_to_string(home.path().join("window.json")).unwrap().contains("size"));
}

#[test]
fn with_no_tray_it_shows_its_window_and_quits_with_it() {
    let home = Home::new();
    let mut app = App::start(&home, &["--hidden"]);
    app.close_window();
    assert!(app.exit_status().success());
}

#[test]
fn quitting_stops_a_sync_and_a_run_and_the_next_launch_goes_on() {
    let home = Home::new().with_keychain();
    let (tray, host, brain) =
        (Tray::on(&home), SilentHost::serve(&home), alpha_tests::Brain::named_in(&home));
    home.sign_in(alpha_tests::brain::PASSWORD, "").ok();
    brain.service().simulations.looks_to_end = u32::MAX;
    let run =
        home.lab(&format!("run create {} --adapter live", lab::CELL)).ok().stdout.trim().to_owned();
    home.write("ideas.txt", "rank(close)");
    home.lab(&format!("candidates add {run} --file ideas.txt")).ok();
    home.lab(&format!("run stop {run} --reason APP_CLOSED")).ok();
    home.research_ledger().execute("INSERT INTO attended_runs VALUES (?)", [&run]).unwrap();

    let mut app = App::start(&home, &["--hidden"]);
    tray.shows("Out of date").click("Sync now");
    let ssh = host.caller();
    wait::until("the simulation", || brain.simulated().pop());
    tray.click("Quit");
    assert!(app.exit_status().success());
    ssh.hangs_up();
    let status = || home.lab(&format!("run status {run}")).ok().json();
    assert_eq!(
        (&status()["stop_reason"], &home.status()["last_error"]),
        (&json!("APP_CLOSED"), &json!(null))
    );

    brain.service().simulations.looks_to_end = 0;
    let _app = App::start(&home, &["--hidden"]);
    wait::until("the run's end", || (status()["status"] == "COMPLETED").then_some(()));
    assert_eq!(brain.simulated().len(), 1);
}
