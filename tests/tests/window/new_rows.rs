//! Adding a fund, and correcting a ticker, under the built-in profile.

use alpha_tests::{Home, Window, key};
use serde_json::json;

use crate::looks::inspect;
use crate::{CURSOR, DETAILS, in_state, named};

#[test]
fn a_fund_is_added_from_its_providers_page_and_decided_as_a_whole() {
    let home = named(Home::demo_without_proposals());
    let window = Window::open(&home);
    window.press("Providers").click("[aria-label=Providers] button", "Vanguard").press("New fund");
    window.fill("Fund ticker unique", "VNEW").fill("Fund name", "Vanguard New UCITS ETF");
    inspect(&window, "new-fund");
    window.press("Propose").sees("main", "This new fund is waiting for approval");
    window.press("Vanguard").sees("tbody", "New, and not yet published");

    window.press("Review its edits").sees(CURSOR, "new VNEW").keys("a");
    window.sees("main", "Approved the new fund VNEW").sees("main", "cannot be reverted");
    assert_eq!(in_state(&home, "approved").len(), 3);
    window.keys("u").sees(DETAILS, "The new fund VNEW").sees(CURSOR, "VNEW");
    assert_eq!(in_state(&home, "proposed").len(), 3);
}

#[test]
fn a_colleague_who_adds_the_fund_first_makes_a_conflict_and_no_second_row() {
    let home = named(Home::demo_without_proposals());
    let fields =
        json!({"FundTickerUnique": "VNEW", "FundProvider": "Vanguard", "FundName": "Ours"});
    let row = json!({"table": "FundsDataSets", "fields": fields, "sources": ["A launch notice"]});
    home.sidecar().call("add_row", row);
    home.at_origin(
        "INSERT INTO FundsDataSets (FundTickerUnique, FundProvider, FundName)
         VALUES ('VNEW', 'Vanguard', 'Theirs')",
    );
    home.run(["sync"]).ok();

    let window = Window::open(&home);
    window
        .press("Review")
        .press("Conflicts")
        .click("[role=option]", "Fund name")
        .sees(DETAILS, "Theirs");
    inspect(window.sees(DETAILS, "Someone has added this row"), "new-row-conflict");
    window.keys("o").sees("footer", "1 approved edit");
    assert_eq!(in_state(&home, "approved"), ["VNEW FundName"]);
}

#[test]
fn a_ticker_is_found_and_corrected() {
    let home = named(Home::demo_without_proposals());
    let window = Window::open(&home);
    window.press("Tables").choose("Table", "Tickers").sees("[role=grid]", "AAPL");
    window.holding(key::CONTROL, "f").keys("nothing like").sees("main", "0 matching rows");
    window.holding(key::CONTROL, "a").keys("apple");
    window.sees("main", "1 matching row").press("AAPL").sees("h1", "Ticker").press("Change Name");
    window.keys("Apple Incorporated").keys(key::ENTER).sees_no("dialog");
    assert_eq!(in_state(&home, "proposed"), ["AAPL Name"]);
}
