//! Find signals, from its form to the opening of the hold-out.

use alpha_tests::{Home, Model, Window, assert_has};

use crate::looks::{inspect_in_both_themes, inspect_in_small_window};
use crate::named;

const FINALISTS: &str = "section:nth-of-type(1) tbody";

#[test]
fn a_person_searches_reads_the_verdict_and_opens_the_hold_out() {
    let home = named(Home::new());
    let window = Window::open(&home);
    window.press("Find signals").sees("main", "No prices yet").press("Use the synthetic sample");
    window
        .sees("main", "with 0 trials so far")
        .fill("Trials", "2.5")
        .sees("main", "a whole number");
    window.fill("Trials", "400").fill("Expressions to start from", "rank(volum)");
    window.press("Start the search").sees("[role=alert]", "did you mean volume?");
    window.fill("Expressions to start from", "rank(volume / adv20) - rank(ts_sum(returns, 3))");
    inspect_in_both_themes(window.click("summary", "Settings and name"), "find-signals");

    window.press("Start the search").sees("h2", "luck gives in 400 trials");
    window.sees("main", "These prices are synthetic").sees("main", "has never been opened");
    assert_eq!(window.texts(&format!("{FINALISTS} tr")).len(), 5);
    inspect_in_both_themes(&window, "search-report");
    window
        .click(&format!("{FINALISTS} tr:nth-child(2) button"), "")
        .sees("h3", "How finalist 2 holds up");

    window.press("Open the hold-out").click("dialog label", "2. ");
    inspect_in_both_themes(window.sees("dialog", "cannot be undone"), "open-hold-out");
    window.press("Open it for 1 finalist").sees("main", "has been opened once");
    window
        .sees(&format!("{FINALISTS} tr:nth-child(1)"), "Not tested")
        .sees("main", "Opening 1, by");
    inspect_in_both_themes(&window, "search-hold-out");
    window.press("Verify").sees("main", "give exactly what is shown");
    inspect_in_small_window(window.resize(900, 600).scroll_to("h2"), "search");

    window
        .press("Find signals")
        .sees("tbody", "Worth a look")
        .sees("main", "with 400 trials so far");
}

#[test]
fn a_long_search_shows_its_best_so_far_and_can_be_stopped_resumed_and_judged() {
    let home = Home::new();
    home.import_walks("walks", 60, 500, |_| 1);
    let model = Model::named_in(&home);
    model.says([Model::ideas(&["-ts_corr(high, volume, 17)"])]);
    let window = Window::open(&home);
    window.press("Find signals").fill("Trials", "1,000,000").click("label", "Ask an AI model");
    window.press("Continue").sees("dialog", "This request goes to stand-in").press("Send");
    window.sees("main", "1 idea").press("Start").sees("main", "Best so far").sees("h2", "Running");
    window.screenshot("search-running");

    // The rest of the window answers meanwhile.
    window.press("Research").sees("tbody", "Running").click("td button", "walks");
    window.press("Stop").sees("main", "A person stopped it");
    inspect_in_both_themes(&window, "search-stopped");
    window.press("Resume").sees("h2", "Running").press("Stop").sees("h2", "Stopped");
    window.press("Judge it now").click("dialog button", "Judge it").sees("h3", "How it was judged");
    inspect_in_both_themes(&window, "search-judged");

    let run = home.lab("run list --json").ok().json()[0]["run_id"].take();
    let report = home.lab(&format!("report {}", run.as_str().unwrap())).ok().stdout;
    assert_has(&report, "The model's ideas: 1");
}
