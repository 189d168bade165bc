//! What a person does outside the list of edits.

use std::fs;

use alpha_tests::{Home, VWCE, VWCE_ISIN, Window, assert_has, key, programs};
use serde_json::json;

use crate::{CURSOR, DETAILS, ROWS, in_state, named};

#[test]
fn filters_narrow_the_list_and_a_wrong_value_is_corrected_before_approval() {
    let home = named(Home::demo());
    let window = Window::open(&home);
    window.press("Filters").choose("Provider", "Vanguard").choose("Warning", "Held by another row");
    assert_eq!(window.sees(CURSOR, "IE00B3RBWM25").texts(ROWS).len(), 1);
    window
        .sees(DETAILS, "VWRD (ID 22) already has")
        .sees(DETAILS, "Prospectus, page 2")
        .screenshot("filters");

    window
        .press("Correct")
        .sees("dialog", "Correct ISIN of VDEM")
        .keys("IE00B3VVMM85")
        .keys(key::ENTER);
    window.sees("dialog", "fails its check digit").screenshot("correct");
    window.holding(key::CONTROL, "a").keys("ie00b3vvmm84").keys(key::ENTER).sees_no("dialog");
    window.sees("main", "Corrected ISIN of VDEM").press("Undo").sees(DETAILS, "+ IE00B3RBWM25");
    window.keys("d").sees(DETAILS, "+ IE00B3VVMM84").keys("a").sees("footer", "1 approved edit");
    assert_eq!(in_state(&home, "superseded"), ["VDEM ISIN"; 2]);
    assert_eq!(in_state(&home, "approved"), ["VDEM ISIN"]);
}

#[test]
fn a_document_that_is_added_by_hand_becomes_evidence() {
    let home = Home::demo_without_proposals();
    home.propose(VWCE, json!({"ISIN": VWCE_ISIN}));
    let window = Window::open(&home);
    let file = programs::in_checkout("tests/fixtures/documents/kid-libreoffice.pdf");
    window
        .sees(DETAILS, "No readable document")
        .press("Add documents")
        .answer_dialog("Add documents", &file);
    window.sees(DETAILS, "Confirmed").press("Fund’s page").sees("main", "kid-libreoffice.pdf KID");
}

#[test]
fn a_person_proposes_and_reverts_on_a_funds_page_and_finds_it_in_the_history() {
    let home = named(Home::demo_without_proposals());
    let window = Window::open(&home);
    window.press("Providers").click("[aria-label=Providers] button", "Vanguard");
    window
        .sees("main", "/mcp__alpha__fund_provider_review Vanguard")
        .press("Copy")
        .sees("main", "Copied");
    window.press("Mark review finished").sees("main", "Proposed marking the review finished");
    window
        .press("VWCE")
        .press("Change Fund closed")
        .sees("dialog", "0 or 1")
        .choose("Fund closed", "Yes")
        .press("Propose")
        .sees_no("dialog");
    assert_eq!(in_state(&home, "proposed"), ["Vanguard ReviewFinished", "VWCE FundClosed"]);

    home.run(["review", "approve", "--all", "--reviewer", "R"]).ok();
    home.set("PUBLISH", "on").run(["publish"]).ok();
    window
        .sees("tbody", "Landed")
        .press("Revert")
        .sees("main", "Proposed putting Fund closed back");
    assert_eq!([&home.edit("3")["before"], &home.edit("3")["after"]], [1, 0]);

    let csv = home.user_folder().join("history.csv");
    window.press("History").sees("main", "on this computer").click("input", "").keys("vwce landed");
    alpha_tests::wait::until("one row", || (window.texts("tbody tr").len() == 1).then_some(()));
    window
        .press("Export CSV")
        .answer_dialog("Export history", &csv)
        .sees("main", "Exported 1 event");
    assert_has(
        &fs::read_to_string(csv).unwrap(),
        "Landed,sync,sync,Vanguard,VWCE,FundsDataSets,23,FundClosed,'0,'1",
    );
}

#[test]
fn edits_leave_and_arrive_as_files() {
    let (researcher, home) = (named(Home::demo()), named(Home::demo_without_proposals()));
    researcher.approve("1");
    let (edits, copy) = (home.user_folder().join("edits.json"), home.user_folder().join("copy.db"));
    let window = Window::open(&researcher);
    window
        .press("Publish")
        .press("Export edits")
        .answer_dialog("Export edits", &edits)
        .sees("main", "Exported 17 edits");
    window
        .press("Save a copy")
        .answer_dialog("Save a copy with approved edits", &copy)
        .sees("main", "with 1 approved edit");
    assert!(copy.exists());
    drop(window);
    let window = Window::open(&home);
    window
        .press("Publish")
        .press("Import edits")
        .answer_dialog("Import edits", &edits)
        .sees("main", "Imported 17 edits");
}

#[test]
fn status_points_to_the_python_tools_edits_and_to_approvals_over_a_day_old() {
    let home = named(Home::demo_without_proposals());
    let old = format!("UPDATE \"FundsDataSets\" SET \"ISIN\" = '{VWCE_ISIN}' WHERE \"ID\" = 23;\n");
    fs::write(home.path().join("Global.db.pending.sql"), old).unwrap();
    let window = Window::open(&home);
    window.sees("main", "The Python tool has left edits").screenshot("status-python");
    window.press("Import").sees("main", "Imported 1 edit");
    home.approve("1");
    assert!(home.status()["waiting_since"].is_null());

    let ledger = rusqlite::Connection::open(home.path().join("Global.db.review.db")).unwrap();
    ledger.execute("UPDATE actions SET at = strftime('%FT%TZ', 'now', '-25 hours')", []).unwrap();
    window
        .sees("main", "The oldest was approved 25 hours ago")
        .press("Go to Publish")
        .sees("main", "Publishing is off");
}
