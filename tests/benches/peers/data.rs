//! Homes of any size. All of it goes in through the real programs.

use alpha_tests::Home;
use serde_json::json;

/// The sample's 60 funds, repeated under other tickers.
pub(crate) fn funds(count: u32) -> Home {
    let home = unsynced_funds(count);
    home.run(["sync"]).ok();
    home
}

/// The same, at the origin only.
pub(crate) fn unsynced_funds(count: u32) -> Home {
    let home = Home::demo_without_proposals();
    home.at_origin(&format!(
        "CREATE TEMP TABLE more AS
           WITH RECURSIVE n(i) AS (SELECT 61 UNION ALL SELECT i + 1 FROM n WHERE i < {count})
           SELECT i, FundsDataSets.* FROM n JOIN FundsDataSets ON ID = 1 + i % 60;
         UPDATE more SET ID = i, FundTicker = 'F' || i, FundTickerUnique = 'F' || i;
         ALTER TABLE more DROP COLUMN i;
         INSERT INTO FundsDataSets SELECT * FROM more"
    ));
    home
}

/// Five to a fund, from fund 101 on. An identifier among them has the whole table checked for twins.
pub(crate) fn propose(home: &Home, edits: u32) {
    let mut sidecar = home.sidecar();
    for fund in 101..101 + edits / 5 {
        let url = format!("https://example.com/funds/{fund}");
        let mut fields = json!({"IndexName": format!("Index {fund}"), "InceptionDate": "1990.01.02", "FundUrl": url, "FundFactSheetUrl": url});
        fields[if fund == 101 { "RIC" } else { "FundName" }] = format!("F{fund}.L").into();
        sidecar.call("update_fund", json!({"fund_id": fund, "fields": fields, "sources": [url]}));
    }
    assert_eq!(home.status()["edits"]["proposed"], edits);
}
