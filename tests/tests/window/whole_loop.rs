//! The main job, with every part the real one.

use std::fs::File;

use alpha_tests::{Home, Output, Sshd, VWCE, VWCE_ISIN, Window, key, wait};
use serde_json::json;

use crate::{DETAILS, ROWS};

#[test]
fn a_proposed_isin_is_approved_exported_run_at_the_origin_and_seen_to_land() {
    let (home, sshd) = (Home::demo_without_proposals(), Sshd::start());
    sshd.serve(&home, home.origin());
    home.run(["sync", "--new-origin"]).ok();
    let connections = sshd.connections();
    let window = Window::open(&home);
    window.sees("main", "No proposals yet");
    wait::until("its look for a team record", || (sshd.connections() > connections).then_some(()));

    let id = home.propose(VWCE, json!({"ISIN": VWCE_ISIN}));
    window
        .click(ROWS, VWCE_ISIN)
        .sees(DETAILS, "Vanguard FTSE All-World")
        .sees(DETAILS, "test-client");
    window
        .press("Approve")
        .sees("dialog", "Who is reviewing?")
        .keys("Test reviewer")
        .keys(key::ENTER);
    window.sees("footer", "1 approved edit not yet in the database");
    let decision = home.edit(&id)["decision"].take();
    assert_eq!([&decision["by"], &decision["via"]], ["Test reviewer", "app"]);

    let script = home.user_folder().join("approved.sql");
    window.press("Export approved SQL").answer_dialog("Export approved SQL", &script);
    window.sees("main", "Exported 1 edit");
    let mut shell = home.isolated("sqlite3");
    Output::of(shell.arg("-bail").arg(home.origin()).stdin(File::open(script).unwrap())).ok();

    assert_eq!(sshd.connections(), connections + 1);
    window.press("Sync now").sees("footer", "1 edit landed");
    assert_eq!(sshd.connections(), connections + 2);
    window.press("Review").press("Landed").sees(ROWS, VWCE_ISIN).sees(DETAILS, "Landed");
    assert_eq!(home.origin_cell(VWCE, "ISIN"), Some(VWCE_ISIN.to_owned()));
}
