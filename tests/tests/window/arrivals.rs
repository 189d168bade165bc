//! Proposals that come while a person is reviewing.

use std::time::{Duration, Instant};

use alpha_tests::{Home, VWCE, VWCE_ISIN, Window};
use serde_json::json;

use crate::{CURSOR, ROWS, in_state, named};

#[test]
fn they_appear_within_a_second_and_move_nothing() {
    let home = named(Home::demo_without_proposals());
    home.propose(VWCE, json!({"ISIN": VWCE_ISIN}));
    let window = Window::open(&home);
    let top = "return document.querySelector('[data-current]').getBoundingClientRect().top";
    let place = window.sees(CURSOR, VWCE_ISIN).script(top, json!([]));

    // These sort ahead of Vanguard. The median is taken, since other tests share the processor.
    let mut sidecar = home.sidecar();
    let mut waits = [1, 2, 3, 4, 5].map(|fund| {
        let name = format!("Arrival {fund}");
        sidecar.call("update_fund", json!({"fund_id": fund, "fields": {"IndexName": name}}));
        let proposed = Instant::now();
        window.sees(ROWS, &name);
        proposed.elapsed()
    });
    waits.sort();
    println!("waits: {waits:?}");
    assert!(waits[2] < Duration::from_secs(1), "{waits:?}");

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
