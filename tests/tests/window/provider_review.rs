//! A whole provider review: an assistant follows the prompt, and a person takes it to the origin.

use alpha_tests::{Home, Sidecar, Site, Sshd, VWCE, VWCE_ISIN, Window, assert_has, document, key};
use serde_json::{Value, json};

use crate::{CURSOR, DETAILS, ROWS, in_state, named};

/// What the provider's site says about the funds that have gaps.
const ISINS: [(&str, &str); 3] =
    [("VWCE", VWCE_ISIN), ("VUSA", "IE00B3XXRP09"), ("VDEM", "IE00B3VVMM84")];

fn follow_the_prompt(sidecar: &mut Sidecar, site: &Site) {
    let prompt = sidecar.call(
        "get_prompt",
        json!({"name": "fund_provider_review", "arguments": {"provider": "Vanguard"}}),
    );
    assert_has(&prompt["result"], "Vanguard");
    let provider = json!({"table": "PromptProviderFunds", "key": "Vanguard", "key_column": "Name"});
    assert_eq!(sidecar.call("get_row", provider)["found"], true);
    let funds = json!({"table": "FundsDataSets", "column": "FundProvider", "value": "Vanguard", "columns": ["ID", "FundTicker", "FundName", "ISIN"]});
    let funds = sidecar.call("find_rows", funds)["result"].take();
    assert_eq!(sidecar.call("list_edits", json!({"provider": "Vanguard"}))["total"], 0);
    let keys = sidecar.call("chatgpt_response_schema", json!({}))["keys"].take();
    let prospectus =
        site.serve("/prospectus", "text/html", document("sources/base-prospectus.html"));

    for fund in funds.as_array().unwrap() {
        let (id, ticker) = (&fund["ID"], fund["FundTicker"].as_str().unwrap());
        sidecar.call("list_materials", json!({"fund_id": id}));
        let mut fields = json!({"Processed": 1});
        let mut source = prospectus.clone();
        if let Some((_, isin)) = ISINS.iter().find(|(known, _)| *known == ticker) {
            assert_eq!(fund["ISIN"], Value::Null);
            source = match ticker {
                "VWCE" => site.serve("/vwce.pdf", "application/pdf", document("kid-chromium.pdf")),
                _ => site.serve(
                    &format!("/{ticker}"),
                    "text/html",
                    format!("<h1>Fact sheet</h1>{ticker}, ISIN {isin}"),
                ),
            };
            fields["ISIN"] = json!(isin);
        }
        if ticker == "VWCE" {
            fields["IndexName"] = json!("FTSE All-World Index");
            fields["ChatGPTResponse"] = keys
                .as_array()
                .unwrap()
                .iter()
                .map(|key| (key.as_str().unwrap(), "Sample"))
                .collect();
        }
        for url in [&prospectus, &source] {
            sidecar.call("save_material", json!({"fund_id": id, "url": url}));
        }
        let proposed = sidecar
            .call("update_fund", json!({"fund_id": id, "fields": fields, "sources": [source]}));
        assert_eq!(proposed["warnings"], json!([]));
    }
    sidecar.call(
        "finish_provider_review",
        json!({"provider": "Vanguard", "notes": "All nine checked."}),
    );
}

#[test]
fn a_review_is_approved_meets_a_conflict_and_is_published_over_ssh() {
    let (home, sshd) = (named(Home::demo_without_proposals()), Sshd::start());
    sshd.serve(&home, home.origin());
    home.run(["sync", "--new-origin"]).ok();
    follow_the_prompt(&mut home.sidecar(), &Site::allowed_in(&home));

    let window = Window::open(&home);
    window
        .sees("main", "4 confirmed")
        .click(ROWS, VWCE_ISIN)
        .sees("[data-evidence]", "KID, page 2");
    window.sees("[data-evidence] img[alt*='IE00 BK5B QT80']", "");
    window.press("Show the page").sees("dialog", "vwce.pdf").press("Close").sees_no("dialog");
    window.keys("c").sees("[aria-posinset='4'] [data-picture=shown]", "");
    window.keys("a").sees("main", "Approved 4 edits");
    window
        .click(CURSOR, "")
        .keys("g")
        .holding(key::CONTROL, "a")
        .sees(DETAILS, "13 edits")
        .keys("a");
    window.sees("footer", "17 approved edits");

    home.at_origin("UPDATE FundsDataSets SET IndexName = 'FTSE All World' WHERE ID = 23");
    window
        .press("Publish")
        .sees("main", "Publishing is off")
        .press("Turn on publishing")
        .press("Check what will change");
    window
        .sees("main", "Will be skipped")
        .sees("main", "FTSE All World")
        .sees("main", "Publish 16 edits")
        .screenshot("publish-plan");
    window.press("Settle 1 conflict");
    let shown = window.sees(DETAILS, "Theirs").texts(DETAILS).remove(0);
    assert_has(
        &shown,
        "Before No value (NULL) Theirs − FTSE All World Ours + FTSE All-World Index",
    );
    window.press("Keep ours").sees("main", "Kept ours");

    window.press("Publish").press("Check what will change").press("Publish 17 edits");
    window.sees("main", "found 17 edits in the team’s database").screenshot("published");
    assert_eq!(in_state(&home, "landed").len(), 17);
    assert_eq!(
        home.origin_cell(VWCE, "ISIN || IndexName || Processed"),
        Some(format!("{VWCE_ISIN}FTSE All-World Index1"))
    );
    window.press("Providers").sees("[aria-label=Providers] button", "Vanguard Reviewed 20");
}
