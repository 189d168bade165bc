//! Lists that are too long to be read at once.

use std::ops::Range;

use alpha_tests::{Home, Window, key, wait};
use serde_json::json;

use crate::looks::inspect;
use crate::{CURSOR, ROWS, in_state, named};

const TALLY: &str = "[aria-label=Edits]";

/// Three proposals for each of these new funds, of which only F400's last overwrites a value.
fn with_proposals(funds: Range<u32>) -> Home {
    let home = named(Home::demo_without_proposals());
    home.at_origin(
        "CREATE TEMP TABLE more AS
           WITH RECURSIVE n(i) AS (SELECT 100 UNION ALL SELECT i + 1 FROM n WHERE i < 800)
           SELECT i, FundsDataSets.* FROM n JOIN FundsDataSets ON ID = 1;
         UPDATE more SET ID = i, FundTickerUnique = iif(i % 2, 'f', 'F') || i, FundUrl = NULL,
                         FundFactSheetUrl = NULL, FundProspectusUrl = iif(i = 400, 'https://example.com/old', NULL);
         ALTER TABLE more DROP COLUMN i;
         INSERT INTO FundsDataSets SELECT * FROM more",
    );
    home.run(["sync"]).ok();
    let (mut sidecar, url) = (home.sidecar(), "https://example.com/new");
    for fund in funds {
        let fields = json!({"FundUrl": url, "FundFactSheetUrl": url, "FundProspectusUrl": url});
        sidecar.call("update_fund", json!({"fund_id": fund, "fields": fields, "sources": [url]}));
    }
    drop(sidecar);
    home
}

#[test]
fn the_oldest_proposals_are_drawn_first_and_the_rest_joins_them_in_order() {
    let home = with_proposals(100..770);
    let window = Window::open(&home);
    window.sees(TALLY, "2,010 edits").screenshot("long-list");
    let lead = "const at = (mark) => performance.getEntriesByName(mark)[0].startTime;
                return at('whole-list') - at('usable-list')";
    assert!(window.script(lead, json!([])).as_f64().unwrap() > 5.0);
    assert!(!window.texts("[aria-label=Edits] button").iter().any(|text| text.contains("Tidy")));

    window.sees(&format!("{CURSOR}[aria-posinset='1']"), " F100 ");
    window.sees(&format!("{ROWS}[aria-posinset='4']"), " f101 ");
    // The top has the 34 funds of the oldest hundred proposals.
    window.keys(&"j".repeat(102)).sees(&format!("{CURSOR}[data-rating=doubtful]"), "F400");
    window.sees(TALLY, "Needs attention");
    window.keys(key::END).sees(&format!("{CURSOR}[aria-posinset='2010']"), "f769");
    window.keys("a").sees("footer", "1 approved edit");
    assert!(in_state(&home, "approved")[0].starts_with("f769 "));
}

#[test]
fn settled_edits_come_a_page_at_a_time_and_a_filter_reaches_them_all() {
    let home = with_proposals(100..210);
    home.run(["review", "reject", "--all", "--reviewer", "R"]).ok();
    let window = Window::open(&home);
    window.press("Rejected").sees(TALLY, "The newest 300 of 330 edits").sees(CURSOR, "f209");
    inspect(&window, "paged-list");

    window.press("Filters").sees("select[aria-label=Column] option", "Fund URL (110)");
    window.choose("Column", "Fund URL").sees(TALLY, "110 edits");
    window.choose("Column", "Any column").sees(TALLY, "The newest 300");
    window.click("input[aria-label=Filter]", "").keys("F101").sees(CURSOR, "f101");
    wait::until("the ledger's answer", || {
        (!window.texts(TALLY)[0].contains("newest")).then_some(())
    });
    assert_eq!(window.texts(ROWS).len(), 3);
    window.press("Back to review").sees(CURSOR, "To review").sees(TALLY, "2 edits · 1 done");
    assert_eq!(in_state(&home, "proposed"), ["f101 FundUrl"]);

    window.press("All edits").sees(TALLY, "The newest 300 of 330 edits").press("Show older");
    window.sees(&format!("{ROWS}[aria-setsize='330']"), "").keys(key::END).sees(CURSOR, "F100");
    assert!(!window.texts("[aria-label=Edits] button").iter().any(|text| text.contains("new")));
}
