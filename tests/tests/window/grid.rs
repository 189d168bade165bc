//! Tables, in the window.

use alpha_tests::{Home, VWCE_ISIN, Window, key};
use serde_json::json;

use crate::looks::inspect_in_both_themes;
use crate::{in_state, named};

const CELL: &str = "[role=gridcell][data-cursor]";
const FIRST: &str = "[aria-rowindex='2']";

fn in_columns<'a>(window: &'a Window<'a>, labels: &[&str]) -> &'a Window<'a> {
    window.press("Columns").press("Hide all");
    for label in labels {
        window.click("dialog label", label);
    }
    window.press("Done")
}

#[test]
fn a_table_is_sorted_filtered_and_searched_and_a_row_is_read_in_full() {
    let home = named(Home::demo());
    home.at_origin(
        "UPDATE FundsDataSets SET Notes = replace(hex(zeroblob(400)), '00', 'so ') || 'it ends' WHERE FundTicker = 'VWCE';
         CREATE VIEW Irish AS SELECT FundTicker, Notes FROM FundsDataSets WHERE FundTicker = 'VWCE'",
    );
    home.run(["sync"]).ok();
    let window = Window::open(&home);
    window.press("Tables").sees("main", "60 rows").sees(FIRST, "IVV");
    inspect_in_both_themes(&window, "grid");

    in_columns(&window, &["Fund provider", "Fund name", "Inception date", "ISIN"]);
    window.press("Inception date").sees(FIRST, "SPY").press("Filter by Fund provider");
    window.click("[aria-label=Filter] label", "Vanguard").sees("main", "matching rows");
    window
        .press("Filter by ISIN")
        .click("[aria-label=Filter] label", "Empty")
        .sees("[role=grid]", "VWCE");
    inspect_in_both_themes(&window, "grid-filtered");
    window.keys(key::ESCAPE).holding(key::CONTROL, "f").keys("vwce").sees("main", "1 matching row");

    window.keys(key::ENTER).holding(key::CONTROL, key::ENTER).sees("h2", "VWCE");
    window
        .press("Read in full")
        .sees("main", "it ends")
        .scroll_to("tbody:last-child tr:last-child");
    inspect_in_both_themes(&window, "row-notes");
    window.press("FundsDataSets").sees("main", "1 matching row").sees("main", "Columns · 4");

    window.choose("Table", "Irish").sees("main", "1 row").click(CELL, "VWCE").keys(key::RIGHT);
    window.keys(key::ENTER).press("Read in full").sees("dialog", "it ends");
    inspect_in_both_themes(&window, "grid-view-row");
}

#[test]
fn typing_pasting_and_clearing_make_proposals() {
    let home = named(Home::demo_without_proposals());
    let window = Window::open(&home);
    in_columns(window.press("Tables").sees(FIRST, "IVV"), &["Fund name", "ISIN"]);
    window.holding(key::CONTROL, "f").keys("VWCE").sees("main", "1 matching row").keys(key::ENTER);
    window.keys(key::END).keys("IE00BK5BQT81").keys(key::ENTER).sees("[role=alert]", "check digit");
    window
        .keys("never mind")
        .keys(key::ESCAPE)
        .keys(VWCE_ISIN)
        .keys(key::ENTER)
        .sees(CELL, VWCE_ISIN);
    assert_eq!(in_state(&home, "proposed"), ["VWCE ISIN"]);
    inspect_in_both_themes(&window, "grid-typed");

    window.press("Dismiss").holding(key::CONTROL, "f").keys(key::ESCAPE).sees("main", "60 rows");
    window.keys(key::HOME).holding(key::SHIFT, key::DOWN).holding(key::CONTROL, "c");
    window.sees("main", "Copied 2 cells").keys(key::DOWN).holding(key::CONTROL, "v");
    window.sees("main", "Proposed 2 changes").sees(CELL, "iShares Core S&P 500");
    window.holding(key::CONTROL, key::DOWN).holding(key::CONTROL, "v").sees("main", "do not fit");
    window.keys(key::DELETE).sees("main", "Proposed 1 change").sees(CELL, "Cleared");
    assert_eq!(in_state(&home, "proposed").len(), 4);

    window.press("History").press("Batches").click("tbody tr:last-child button", "Revert");
    inspect_in_both_themes(window.sees("dialog", "Pasted into"), "batch-revert");
    inspect_in_both_themes(
        window.press("Revert 2 edits").sees("main", "Rejected 2 edits"),
        "batches",
    );
    assert_eq!(in_state(&home, "proposed").len(), 2);
}

#[test]
fn any_of_a_million_rows_is_reached_and_only_those_in_sight_are_drawn() {
    let home = Home::with_origin(
        "CREATE TABLE Trade (Id INTEGER PRIMARY KEY, Code TEXT);
         WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n LIMIT 1000000)
         INSERT INTO Trade SELECT i, 'T' || i FROM n",
    );
    home.run(["sync"]).ok();
    let window = Window::open(&home);
    window.press("Tables").sees("main", "1,000,000 rows").click(CELL, "1");
    window
        .holding(key::CONTROL, key::END)
        .sees(CELL, "T1000000")
        .keys(key::UP)
        .sees(CELL, "T999999");
    let to_the_middle = "const grid = document.querySelector('[role=grid]');
        grid.scrollTop = (grid.scrollHeight - grid.clientHeight) / 2";
    window.script(to_the_middle, json!([]));
    assert!(window.sees("[role=grid]", "T500000").texts("[role=row]").len() < 50);
    window.press("Code").press("Code").sees(FIRST, "T999999");
}

#[test]
fn the_last_row_stays_in_sight_when_a_notice_makes_way_for_the_next() {
    let home = named(Home::demo());
    let window = Window::open(&home);
    window.press("Tables").sees(FIRST, "IVV").click(CELL, "").holding(key::CONTROL, key::DOWN);
    window.sees("[role=grid]", "CTEN");
    // The web view reports a scroll at the next frame, and the page draws its answer in the one after.
    let grow_for_a_moment = "const grid = document.querySelector('[role=grid]');
        grid.style.marginBottom = '-84px';
        grid.scrollTop;
        grid.style.marginBottom = '';
        for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame)";
    window.script(grow_for_a_moment, json!([]));
    window.sees("[role=grid]", "CTEN");
}

#[test]
fn a_fund_is_found_from_anywhere() {
    let home = named(Home::demo());
    let window = Window::open(&home);
    window.press("History").click("input", "").holding(key::CONTROL, "k").keys("all-world");
    inspect_in_both_themes(window.sees("dialog [role=option]", "VWCE"), "search");
    window.holding(key::CONTROL, "a").keys("us4642874329").keys(key::ENTER).sees("h2", "TLT");
}
