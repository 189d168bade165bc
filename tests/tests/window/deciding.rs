use alpha_tests::{Home, VWCE, VWCE_ISIN, Window, key};
use serde_json::json;

use crate::{CURSOR, DETAILS, ROWS, in_state, named};

/// Three edits of IVV and two of VWCE, in the order of the list.
fn five_edits() -> Home {
    let home = named(Home::demo_without_proposals());
    home.propose(
        1,
        json!({"IndexName": "An index", "RIC": "IVV", "FundUrl": "https://example.com/"}),
    );
    home.propose(VWCE, json!({"ISIN": VWCE_ISIN, "IndexName": "Another index"}));
    home
}

#[test]
fn keys_decide_an_edit_a_fund_or_a_selection_and_undo_takes_it_back() {
    let home = five_edits();
    let window = Window::open(&home);
    window.sees(CURSOR, "An index").keys("a").sees("main", "Approved Index name of IVV");
    window.sees(CURSOR, "RIC").keys("r").sees("dialog", "Reject RIC of IVV");
    window.keys("a bad root").keys(key::ENTER).sees("main", "Rejected RIC of IVV");
    assert_eq!(in_state(&home, "approved"), ["IVV IndexName"], "letters were typed, not obeyed");
    assert_eq!(home.edit("2")["decision"]["reason"], "a bad root");

    window.keys("j").holding(key::SHIFT, "A").sees("main", "Approved 2 edits of VWCE");
    assert_eq!(in_state(&home, "proposed"), ["IVV FundUrl"]);
    window.keys("uuu").sees("main", "Nothing to undo");
    assert_eq!(in_state(&home, "proposed").len(), 5);

    window.keys(key::HOME).keys("xjjjx").sees(DETAILS, "2 edits").keys("a");
    window.sees("main", "Approved 2 edits");
    assert_eq!(in_state(&home, "approved"), ["IVV IndexName", "VWCE ISIN"]);
}

#[test]
fn the_mouse_does_the_same() {
    let home = five_edits();
    let window = Window::open(&home);
    window.press("Approve 3 edits").sees("main", "Approved 3 edits of IVV");
    window.click(ROWS, VWCE_ISIN).click("[aria-keyshortcuts=r]", "Reject").sees("dialog", "ISIN");
    window.press("Reject").sees("main", "Rejected ISIN of VWCE");
    assert_eq!(in_state(&home, "rejected"), ["VWCE ISIN"]);
    window.press("Undo").sees("main", "Approved 3 edits of IVV");
    assert_eq!(in_state(&home, "proposed"), ["VWCE ISIN", "VWCE IndexName"]);
}

#[test]
fn only_the_differing_characters_are_marked() {
    let home = named(Home::demo_without_proposals());
    home.propose(10, json!({"InceptionDate": "2010.05.19"}));
    let window = Window::open(&home);
    assert_eq!(window.sees(DETAILS, "2010.05.18").texts("[data-kind] mark"), ["8", "9"]);
}

#[test]
fn an_edit_that_turns_into_a_conflict_is_not_approved_by_habit() {
    let home = named(Home::demo_without_proposals());
    let id = home.propose(VWCE, json!({"IndexName": "Ours"}));
    let window = Window::open(&home);
    window.sees(CURSOR, "Ours");
    home.at_origin("UPDATE FundsDataSets SET IndexName = 'A colleague''s' WHERE ID = 23");
    window.keys("s").sees(DETAILS, "A colleague's").keys("a").keys("?").sees("dialog", "shortcuts");
    assert_eq!(home.edit(&id)["state"], "conflict");
    window.keys(key::ESCAPE).sees_no("dialog").press("Keep ours").sees("main", "Kept ours");
    assert_eq!(home.edit(&id)["before"], "A colleague's");
}

#[test]
fn a_second_conflict_in_a_cell_says_which_approved_value_it_would_replace() {
    let home = named(Home::demo_without_proposals());
    for turn in ["first", "second"] {
        home.propose(VWCE, json!({"IndexName": format!("Our {turn}")}));
        home.at_origin(&format!(
            "UPDATE FundsDataSets SET IndexName = 'Their {turn}' WHERE ID = {VWCE}"
        ));
        home.run(["sync"]).ok();
    }
    let window = Window::open(&home);
    window.press("Conflicts").sees(CURSOR, "Our first").press("Keep ours");
    window.sees(CURSOR, "Our second").sees(DETAILS, "also replaces “Our first”");
    window.screenshot("conflict-over-approved");
}
