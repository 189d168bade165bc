//! Proposals that come while a person is reviewing.

use alpha_tests::{Home, VWCE, VWCE_ISIN, Window};
use serde_json::json;

use crate::{CURSOR, ROWS, in_state, named};

#[test]
fn they_appear_unasked_and_move_nothing() {
    let home = named(Home::demo_without_proposals());
    home.propose(VWCE, json!({"ISIN": VWCE_ISIN}));
    let window = Window::open(&home);
    let top = "return document.querySelector('[data-current]').getBoundingClientRect().top";
    let place = window.sees(CURSOR, VWCE_ISIN).script(top, json!([]));

    // These sort ahead of Vanguard.
    let mut sidecar = home.sidecar();
    for fund in 1..=5 {
        let name = format!("Arrival {fund}");
        sidecar.call("update_fund", json!({"fund_id": fund, "fields": {"IndexName": name}}));
        window.sees(ROWS, &name);
    }

    assert_eq!(window.script(top, json!([])), place);
    window.keys("a").sees("main", "Approved ISIN of VWCE");
    assert_eq!(in_state(&home, "approved"), ["VWCE ISIN"]);
}

#[test]
fn a_newer_value_does_not_slide_under_the_approve_key() {
    let home = named(Home::demo_without_proposals());
    home.propose(VWCE, json!({"IndexName": "Seen"}));
    let window = Window::open(&home);
    window.sees(CURSOR, "Seen");
    home.propose(VWCE, json!({"IndexName": "Unseen"}));
    window.sees(CURSOR, "Superseded").keys("a").keys("?").sees("dialog", "shortcuts");
    assert_eq!(in_state(&home, "approved"), [""; 0]);
}
