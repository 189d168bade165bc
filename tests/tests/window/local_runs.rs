//! A local run, and what is remembered of it: reuse, the short list, the library and BRAIN.

use alpha_tests::brain::PASSWORD;
use alpha_tests::{Brain, Home, Window, key};

use crate::looks::{inspect_in_both_themes, inspect_in_small_window};

const REVERSAL: &str = "rank(-ts_delta(close, 10))";

#[test]
fn a_person_sweeps_a_template_reuses_its_results_and_finds_them_in_the_library() {
    let home = Home::new().with_sample_prices();
    let window = Window::open(&home);
    window.press("Research").press("New local run").sees("main", "200 symbols");
    window.fill("Decay", "four").sees("[role=alert]", "decay must be a whole number");
    window
        .fill("Decay", "0")
        .click("label", "templates")
        .fill("Expressions", "rank(-ts_sum(returns, <5,10>))\nrank(volme)")
        .fill("Settings to vary", "decay: <0,4>")
        .sees("main", "6 expressions · 2 invalid")
        .sees("[aria-label=Findings]", "Did you mean volume?")
        .fill("Name of the run", "Reversals");
    inspect_in_both_themes(window.scroll_to("h2"), "new-local");
    window.press("Create run").press("Start").sees("h2", "Completed");
    window
        .sees("main", "Local backtests on synthetic-sample · 2015-01-05 to")
        .sees("tbody", "decay 4")
        .sees("main", "expected from 4 trials");
    inspect_in_both_themes(&window, "local-run");
    window.press("Verify").sees("main", "give exactly what is shown");

    window.press("All runs").sees("tbody", "Local, synthetic");
    inspect_in_both_themes(&window, "runs-local");
    window.press("New local run").fill("Expressions", "rank(-ts_sum(returns,5))\nrank(volume)");
    window.sees("main", "saves 1 of 2 simulations").sees("main", "from the run “Reversals”");
    inspect_in_both_themes(&window, "new-local-known");
    window.click("label", "Reuse 1").press("Create run").sees("main", "has been tested before");
    window.press("Reuse the results").sees("main", "Reused 1 result").press("Start");
    window.sees("h2", "Completed").sees("main", "expected from 5 trials");
    window.click("td button", "reused").sees("dialog", "Reused from");
    inspect_in_both_themes(&window, "candidate-reused");

    window.keys(key::ESCAPE).press("All runs").press("Library").sees("[role=status]", "6 tries");
    window.fill("Uses the fields", "volume").sees("main [role=status]", "1 try");
    window.click("td button", "rank(volume)").fill("Note", "Only size, in disguise");
    inspect_in_both_themes(&window, "library-entry");
    window.press("Save the note").sees("tbody", "in disguise").click("[aria-label=Star]", "");
    window.sees("[aria-label=Star][aria-pressed=true]", "");
    window.fill("Uses the fields", key::DELETE).sees("main [role=status]", "6 tries");
    inspect_in_both_themes(&window, "library");
    window.click("label", "Only starred").sees("main [role=status]", "1 try").resize(860, 540);
    inspect_in_small_window(&window, "Library");
}

#[test]
fn a_local_survivor_goes_to_brain_and_is_compared_with_the_submitted_alphas() {
    let home = Home::new().with_keychain().with_sample_prices();
    let brain = Brain::named_in(&home);
    brain.service().simulations.submitted = vec![REVERSAL.into(), "rank(close)".into()];
    home.sign_in(PASSWORD, "").ok();
    let run = home.lab("run create --adapter local --dataset synthetic-sample").ok().stdout;
    home.write("ideas.txt", REVERSAL);
    home.lab(&format!("candidates add {run} --templates ideas.txt --sweep decay=<0,2>")).ok();
    home.lab(&format!("run execute {run}")).ok();

    let window = Window::open(&home);
    window.press("Research").press("Short list").sees("[aria-label=Candidates]", "Best of 2");
    assert_eq!(
        window.sees("figure", "local backtest").texts("[aria-label=Candidates] button").len(),
        1
    );
    inspect_in_both_themes(&window, "short-list-local");
    window.press("Try on BRAIN").sees("main", "Your list will spend 1 simulation");
    inspect_in_both_themes(window.scroll_to("textarea"), "try-on-brain");
    window.press("Create run").sees("h2", "Not started: 1 candidate");
    assert_eq!(brain.simulated(), [""; 0]);

    window
        .press("Start")
        .sees("h2", "Completed: 1 survivor")
        .press("See their checks on the Short list");
    window.sees("main", "Candidate 1 of its local run").press("Compare with submitted");
    window.sees("main", "the same bet as an alpha that you have submitted").sees("tbody", "0.93");
    inspect_in_both_themes(
        window.scroll_to("main section:last-of-type table"),
        "short-list-submitted",
    );
}
