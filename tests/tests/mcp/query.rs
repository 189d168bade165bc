//! `query`, in its own process. What it may read is tested beside the authorizer.

use alpha_tests::{Home, VWCE, VWCE_ISIN, assert_has};
use serde_json::{Value, json};

use crate::get_fund;

const ENDLESS: &str = "WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n)";

fn sql(text: &str) -> Value {
    json!({ "sql": text })
}

#[test]
fn rows_are_the_origins_and_the_result_says_when_edits_touch_them() {
    let home = Home::demo_without_proposals();
    let (mut sidecar, asked) =
        (home.sidecar(), format!("SELECT FundTicker, ISIN FROM FundsDataSets WHERE ID = {VWCE}"));
    let mut plain = json!({"columns": ["FundTicker", "ISIN"], "rows": [["VWCE", null]], "truncated": false, "next_offset": null});
    assert_eq!(home.run(["query", &asked, "--json"]).ok().json(), plain);
    plain["warnings"] = json!([]);
    assert_eq!(sidecar.call("query", sql(&asked)), plain);

    home.propose(VWCE, json!({"ISIN": VWCE_ISIN}));
    let result = sidecar.call("query", sql(&asked));
    assert_eq!(
        (&result["rows"], &result["open_edits"]),
        (&plain["rows"], &json!({"FundsDataSets": 1}))
    );
    assert_eq!(sidecar.call("query", sql("SELECT count(*) FROM Tickers")).get("open_edits"), None);
}

#[test]
fn a_page_has_a_thousand_rows_and_a_listed_view_opens_no_unlisted_table() {
    let home = Home::demo_without_proposals();
    home.at_origin("CREATE VIEW Symbols AS SELECT * FROM Tickers");
    home.run(["sync"]).ok();
    let mut sidecar = home.set("TABLES", "FundsDataSets,Symbols").sidecar();
    let page = sidecar.call("query", sql(&format!("{ENDLESS} SELECT i FROM n")));
    assert_eq!((&page["rows"][999], &page["next_offset"]), (&json!([1000]), &json!(1000)));
    assert_has(&sidecar.refused("query", sql("SELECT * FROM Symbols")), "may not be read");
    sidecar.refused("search_rows", json!({"table": "Symbols", "text": "AAPL"}));
    home.run(["query", "SELECT * FROM Tickers"]).refused("no such table");
}

#[test]
fn it_stops_at_its_memory_and_at_its_time_and_says_which() {
    let home = Home::demo_without_proposals();
    let mut sidecar = home.sidecar();
    let sorted = format!("{ENDLESS} SELECT randomblob(100000) AS noise FROM n ORDER BY noise DESC");
    assert_has(&sidecar.refused("query", sql(&sorted)), "over 256 MB of memory");
    // All of this is one step of SQLite's, which no handler interrupts.
    let one_step =
        "SELECT printf('%.*c', 9000000, 'a') LIKE '%' || printf('%.*c', 40000, 'a') || 'b'";
    assert_has(&sidecar.refused("query", sql(one_step)), "it ran for 10 seconds");
    assert_eq!(get_fund(&mut sidecar, VWCE)["found"], true);
}

#[test]
#[cfg(target_os = "linux")]
fn a_cancelled_query_lets_go_of_the_replica() {
    use alpha_tests::{processes_naming, wait};

    let home = Home::demo_without_proposals();
    let mut sidecar = home.sidecar();
    let running = |count| {
        let queries = || Some(processes_naming(&home.replica())).filter(|all| all.len() == count);
        wait::until(&format!("{count} queries"), queries)
    };
    let arguments = sql(&format!("{ENDLESS} SELECT count(*) FROM n, FundsDataSets"));
    let [(older, older_process), (newer, _)] = [1, 2].map(|count| {
        (
            sidecar.begin("tools/call", json!({"name": "query", "arguments": arguments})),
            running(count),
        )
    });
    assert_eq!(get_fund(&mut sidecar, VWCE)["found"], true);
    // The time limit would end the older one first.
    sidecar.notify("notifications/cancelled", json!({"requestId": newer}));
    assert_eq!(running(1), older_process);
    sidecar.notify("notifications/cancelled", json!({"requestId": older}));
    running(0);
    // A sync that replaces the file has to wait for every reader.
    home.at_origin(
        "PRAGMA journal_mode = DELETE; PRAGMA page_size = 16384; VACUUM; PRAGMA journal_mode = WAL",
    );
    home.run(["sync"]).ok();
}
