//! A list so long that its top is sent ahead of the rest.

use alpha_tests::{Home, Window, key};
use serde_json::json;

use crate::{CURSOR, ROWS, in_state, named};

#[test]
fn its_top_is_drawn_first_and_the_rest_joins_it_in_order() {
    let home = named(Home::demo_without_proposals());
    home.at_origin(
        "CREATE TEMP TABLE more AS
           WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 260)
           SELECT i, FundsDataSets.* FROM n JOIN FundsDataSets ON ID = 1;
         UPDATE more SET ID = 1000 - i, FundTickerUnique = iif(i % 2, 'f', 'F') || i,
                         FundUrl = NULL, FundFactSheetUrl = iif(i = 200, 'https://example.com/old', NULL);
         ALTER TABLE more DROP COLUMN i;
         INSERT INTO FundsDataSets SELECT * FROM more",
    );
    home.run(["sync"]).ok();
    let (mut sidecar, url) = (home.sidecar(), "https://example.com/new");
    for fund in 740..1000 {
        let fields = json!({"FundUrl": url, "FundFactSheetUrl": url});
        sidecar.call("update_fund", json!({"fund_id": fund, "fields": fields, "sources": [url]}));
    }

    let window = Window::open(&home);
    window.sees("[aria-label=Edits]", "520 edits").screenshot("long-list");
    let lead = "const at = (mark) => performance.getEntriesByName(mark)[0].startTime;
                return at('whole-list') - at('usable-list')";
    assert!(window.script(lead, json!([])).as_f64().unwrap() > 5.0);
    assert!(!window.texts("[aria-label=Edits] button").iter().any(|text| text.contains("Tidy")));

    window.sees(&format!("{CURSOR}[data-standing=doubtful][aria-posinset='1']"), "F200");
    window.sees(&format!("{ROWS}[aria-posinset='2']"), " f1 ");
    window.sees(&format!("{ROWS}[aria-posinset='4']"), " F2 ");
    window.keys(key::END).sees(&format!("{CURSOR}[aria-posinset='520']"), "F260");
    window.keys("a").sees("footer", "1 approved edit");
    assert!(in_state(&home, "approved")[0].starts_with("F260 "));
}
