//! The Workbench, from an empty home to tries that are compared.

use alpha_tests::{Home, Window, key};

use crate::looks::{inspect, inspect_in_both_themes, inspect_in_small_window};

const EDITOR: &str = "[aria-label=Expression]";
const FINDINGS: &str = "[aria-label=Findings]";
const RESULT: &str = "[aria-label=Result]";
const TRIES: &str = "[aria-label='Earlier tries'] li";
const REVERSAL: &str = "rank(-ts_sum(returns, 5))";

fn with_sample() -> Home {
    let home = Home::new();
    home.lab("prices sample").ok();
    home
}

fn type_expression<'a>(window: &'a Window<'a>, text: &str) -> &'a Window<'a> {
    window.click(EDITOR, "").holding(key::CONTROL, "a").keys(key::DELETE).keys(text)
}

/// As the command gives it, which is one more trial.
fn sharpe_of(home: &Home, arguments: &str) -> String {
    let results = home.lab(&format!("backtest --prices synthetic-sample {arguments} --json")).ok();
    format!("{:.2}", results.json()[0]["metrics"]["sharpe"].as_f64().unwrap()).replace('-', "−")
}

#[test]
fn a_person_writes_an_expression_with_help_and_reads_its_result() {
    let home = Home::new();
    let window = Window::open(&home);
    window.press("Workbench").sees("main", "No prices yet");
    inspect(&window, "workbench-no-prices");
    window.press("Use the synthetic sample").sees("main", "0 trials on").sees(EDITOR, "Type an");
    inspect(&window, "workbench-start");

    type_expression(&window, "rank(-ts_su")
        .sees("[role=option][aria-selected=true]", "ts_sum(x, d)");
    inspect(&window, "workbench-completion");
    // Neither the `s` nor the `?` may reach the window's own shortcuts.
    window.keys(key::TAB).keys("retruns, 5)) # why?").sees(FINDINGS, "Column 14");
    window.sees(".cm-lintRange-error", "retruns").keys(&key::LEFT.repeat(9));
    window.sees("[data-signature]", "ts_sum(x, d)").sees("[data-signature] strong", "d");
    inspect_in_both_themes(&window, "workbench-finding");
    window.press("Use returns").sees(EDITOR, REVERSAL).sees_no("[aria-label=Findings] li");
    assert_eq!(window.texts(EDITOR), [format!("{REVERSAL} # why?")]);

    window.fill("Decay", "many").sees(FINDINGS, "decay must be a whole number");
    window.fill("Decay", "2").choose("Fill", "Next open").click(EDITOR, "");
    window.holding(key::CONTROL, key::ENTER).sees("main", "1 trial on");
    for part in [
        "Local result",
        "Synthetic prices",
        "synthetic-sample · 2015-01-08 to 2019-08-09 · filled at the next open · decay 2",
        "Sharpe a day late",
        "Highest scores",
        "Technology",
        "20 bps",
        "Stocks held",
    ] {
        window.sees(RESULT, part);
    }
    let settings = r#"--settings {"decay":2,"fill":"NEXT_OPEN"}"#;
    let sharpe = sharpe_of(&home, &format!("{} {settings}", REVERSAL.replace(' ', "")));
    assert_eq!(window.texts("[aria-label=Result] dd")[0], sharpe);
    window.sees("main", "2 trials on");

    window.click("[role=slider]", "").keys(key::HOME).sees("figcaption", "2015-01-08");
    window.keys(key::RIGHT).sees("figcaption", "2015-01-09");

    window.fill("From", "2020-01-01").press("Backtest").sees(FINDINGS, "no day to measure");
    window.sees("main", "2 trials on");
}

#[test]
fn tries_outlive_the_window_and_are_reopened_and_overlaid_without_being_counted() {
    let home = with_sample();
    let window = Window::open(&home);
    window.press("Workbench").click("[aria-label=Examples] button", "laggards");
    window.sees(RESULT, "group_rank").choose("Neutralization", "Sector");
    type_expression(&window, "rank(volume / adv20)").press("Backtest").sees(RESULT, "adv20");
    drop(window);

    let sharpe = sharpe_of(&home, "rank(-returns)");
    let window = Window::open(&home);
    window.press("Workbench").sees(TRIES, "by a command").sees(TRIES, &sharpe);
    window.click(&format!("{TRIES} button"), "adv20").sees(RESULT, "sector neutral");
    window.sees(EDITOR, "rank(volume / adv20)");
    window.click("[aria-label^='Compare group_rank']", "").sees("figcaption", "group_rank");
    window.click("[aria-label^='Compare rank(-returns']", "").sees("figcaption", "rank(-returns)");
    assert_eq!(window.texts("figure:first-of-type polyline").len(), 3);
    inspect_in_both_themes(&window, "workbench");
    inspect_in_both_themes(
        window.scroll_to("[aria-label=Result] > div table"),
        "workbench-breakdowns",
    );

    window.press("Research").press("Workbench").sees("figcaption", "group_rank");
    inspect_in_small_window(window.resize(860, 540), "Workbench");
    window.press("Stop comparing").sees_no("[data-colour='1'] polyline:not(figure:last-of-type *)");
    window.sees("main", "3 trials on");

    home.lab("prices seal synthetic-sample --after 2018-01-02 --reviewer Ana").ok();
    window.sees("main", "after 2018-01-02 are sealed").sees_no(RESULT).sees_no(TRIES);
}

#[test]
fn a_cancelled_backtest_shows_no_result_and_is_no_trial() {
    let home = with_sample();
    let window = Window::open(&home);
    window.press("Workbench").sees("main", "0 trials on");
    // A backtest ends by recording its trial, so it cannot end while another writer has the ledger.
    let ledger = home.research_ledger();
    ledger.execute_batch("BEGIN IMMEDIATE").unwrap();
    type_expression(&window, "rank(close)").press("Backtest");
    window.press("Cancel").sees("main", "Cancelling…");
    ledger.execute_batch("ROLLBACK").unwrap();
    window.sees("main", "It does not count as a trial").sees_no(RESULT);

    window.press("Backtest").sees(RESULT, "rank(close)").sees("main", "1 trial on");
}
