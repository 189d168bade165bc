//! The sheet of confirmed values.

use alpha_tests::{Home, VWCE, VWCE_ISIN, Window, document, key};
use serde_json::json;

use crate::documents::{bare_home, sharpness, store};
use crate::looks::inspect_in_both_themes;
use crate::{CURSOR, ROWS, in_state, named};

pub(crate) const SHEET: &str = "[aria-label='Confirmed values']";

fn three_confirmed_and_one_unchecked() -> Home {
    let home = bare_home();
    store(&home, VWCE, "kid.pdf", document("kid-chromium.pdf"));
    home.propose(VWCE, json!({"ISIN": VWCE_ISIN, "InceptionDate": "2019.07.23"}));
    home.propose(VWCE, json!({"IndexName": "FTSE All-World Index", "Processed": 1}));
    home
}

#[test]
fn a_key_leaves_one_out_and_the_rest_are_approved_as_one_decision() {
    let home = three_confirmed_and_one_unchecked();
    let window = Window::open(&home);
    window.sees("main", "3 confirmed").keys("c").sees(SHEET, "3 confirmed values");
    window.keys("xxjx").sees(CURSOR, "Inception date · left out").sees(SHEET, "Approve 2 edits");
    sharpness(&window, "[aria-posinset='3']");
    inspect_in_both_themes(&window, "sheet");

    window.keys("v").sees("dialog", "Launched").keys(key::ESCAPE).sees_no("dialog");
    window.sees(SHEET, "1 left out").keys("a").sees("main", "Approved 2 edits").sees_no(SHEET);
    assert_eq!(in_state(&home, "approved"), ["VWCE ISIN", "VWCE IndexName"]);
    window.keys("u").sees("main", "3 confirmed").keys("c").sees(SHEET, "Approve 3 edits");
    window.keys(key::ESCAPE).sees_no(SHEET);
    assert_eq!(in_state(&home, "proposed").len(), 4);
}

#[test]
fn a_value_that_changes_or_arrives_under_the_open_sheet_is_not_approved() {
    let home = three_confirmed_and_one_unchecked();
    let window = Window::open(&home);
    window.resize(860, 540).press("3 confirmed").sees(SHEET, "Approve 3 edits");
    home.propose(VWCE, json!({"InceptionDate": "2019.07.24", "LEI": "EEXSPYGY7X8YAH8ZJF49"}));
    window.sees(ROWS, "has changed since").click("[aria-posinset='3'] [data-tick]", "");
    inspect_in_both_themes(window.sees(SHEET, "2 left out"), "sheet-small");
    window.press("Approve 1 edit").sees("footer", "1 approved edit");
    assert_eq!(in_state(&home, "approved"), ["VWCE ISIN"]);
}

#[test]
fn values_that_were_never_on_screen_are_approved_only_after_a_question() {
    let home = named(Home::demo());
    let window = Window::open(&home);
    window.sees(ROWS, "").cramp().keys("c").sees(SHEET, "not scrolled to yet");
    window.keys("a").sees("dialog", "You have not scrolled to").keys(key::ENTER).sees_no("dialog");
    assert_eq!(in_state(&home, "approved"), [""; 0]);

    window.keys("a").click("dialog button", "Approve only").sees("footer", "approved edit");
    let approved = in_state(&home, "approved");
    assert!(approved.contains(&"BTCE ISIN".into()), "{approved:?}");
    assert!(!approved.contains(&"VUSA LEI".into()), "{approved:?}");
}
