//! The sample and its checklist, as a newcomer meets them, with the keyboard alone.

use alpha_tests::{Home, Window, key, wait};
use serde_json::json;

use crate::DETAILS;
use crate::looks::{inspect, inspect_in_both_themes, inspect_in_small_window};
use crate::sheet::SHEET;

const TOUR: &str = "[aria-label='The sample']";

#[test]
fn a_newcomer_follows_the_checklist_to_its_end_and_leaves_the_sample_behind() {
    let home = Home::new();
    let window = Window::open(&home).without_pointer();
    let has_done = |steps: usize| {
        window.sees(&format!("{TOUR} li:nth-child({steps}) [data-done]"), "");
        assert_eq!(window.texts(&format!("{TOUR} [data-done]")).len(), steps);
        window.screenshot(&format!("tour-{steps}"));
        &window
    };
    window.press("Use the sample").sees("h2", "Connect your assistants").press("Finish");
    inspect_in_both_themes(window.sees(TOUR, "five minutes"), "tour");

    window.press("Start the tour").sees(DETAILS, "IE00B3RBWM25").sees_no("[data-picture=awaited]");
    inspect(&window, "tour-first-step");
    window
        .press("Take this value")
        .sees("dialog", "Who is reviewing?")
        .keys("Ana")
        .keys(key::ENTER);
    has_done(1).press("Next step").press("9 confirmed");
    wait::until("every value to have been on screen", || {
        window.texts(&format!("{SHEET} p")).contains(&"9 confirmed values".into()).then_some(())
    });
    window.press("Approve 9 edits");
    has_done(2).press("Next step").press("Keep ours");
    has_done(3).press("Next step").press("Turn on publishing").press("Check what will change");
    window.press("Publish 10 edits");
    has_done(4).press("Next step").press("Propose 3 fixes");
    has_done(5).press("Next step").click("main button", "Last week’s losers recover");
    has_done(6).press("Next step").fill("Trials", "200").press("Start the search");
    has_done(7).sees(TOUR, "That is the whole tour");

    window.press("Hide the tour").sees_no(TOUR).resize(860, 540).press("Tour").sees(TOUR, "whole");
    inspect_in_small_window(&window, "tour");
    let fits =
        "const bar = document.querySelector('nav'); return bar.scrollHeight <= bar.clientHeight";
    assert_eq!(window.script(fits, json!([])), true, "the sidebar fits the smallest window");

    window.press("Open the setup").press("Skip the database").sees("h2", "Connect your");
    window.press("Finish").press("Workbench").sees("main", "No prices yet").sees_no(TOUR);
    assert_eq!(home.lab("run list --json").ok().json(), json!([]));
}
