//! What a person sees and can do once the origin has changed under their edits.

use alpha_tests::{Home, VWCE, VWCE_ISIN, Window};
use serde_json::json;

use crate::looks::inspect_in_both_themes;
use crate::{DETAILS, in_state, named};

fn with_approved(fields: serde_json::Value) -> Home {
    let home = named(Home::demo_without_proposals());
    home.propose(VWCE, fields);
    home.run(["review", "approve", "--all", "--reviewer", "Test reviewer"]).ok();
    home
}

#[test]
fn a_renamed_fund_is_shown_as_it_is_now_and_can_be_called_the_same() {
    let home = with_approved(json!({"ISIN": VWCE_ISIN}));
    home.at_origin("UPDATE FundsDataSets SET FundTickerUnique = 'VWCE2' WHERE FundTicker = 'VWCE'");
    home.run(["sync"]).ok();
    let window = Window::open(&home);
    window
        .press("Review")
        .press("Conflicts")
        .sees(DETAILS, "Its key now belongs to: VWCE2, Vanguard FTSE All-World");
    inspect_in_both_themes(&window, "same-fund");
    window.press("It is the same fund").press("Keep ours").sees("footer", "1 approved edit");
    assert_eq!(in_state(&home, "approved"), ["VWCE2 ISIN"]);
}

#[test]
fn lost_values_are_told_of_and_approved_again_together() {
    let home = with_approved(json!({"ISIN": VWCE_ISIN, "IndexName": "FTSE All-World Index"}));
    home.set("PUBLISH", "1").run(["publish", "--reviewer", "Test reviewer"]).ok();
    home.at_origin(
        "UPDATE FundsDataSets SET ISIN = NULL, IndexName = 'Restored' WHERE FundTicker = 'VWCE'",
    );
    alpha_tests::assert_has(&home.run(["sync"]).ok().stdout, "2 published values were undone");
    alpha_tests::assert_has(&home.status()["notices"], "2 published values");

    let window = Window::open(&home);
    window.sees("nav", "2 lost").press("History").sees("main", "Lost from the database");
    window.press("Review").press("Landed").sees("main", "no longer has 2 published values");
    inspect_in_both_themes(&window, "lost-values");
    window.press("Select them all").sees(DETAILS, "Restored").screenshot("lost-values-selected");
    window.keys("a").sees("footer", "2 approved edits");
    assert_eq!(in_state(&home, "approved").len(), 2);
}
