//! Following a provider's review: the work that is left, what became of edits, and the stamp.

use alpha_app::Verdict;
use serde_json::{Value, json};

use crate::scene::{Scene, VWCE, assert_has, each};

#[test]
fn a_provider_must_be_named_exactly_once() {
    let scene = Scene::sample();
    scene.at_origin("INSERT INTO PromptProviderFunds (Name) VALUES ('SPDR'), ('A'), ('B'), ('C')");
    scene.sync();
    let refused = |name| scene.refused("finish_provider_review", json!({"provider": name}));
    let hint = refused("vanguard group").hint;
    assert_has(&hint, "are: Vanguard, ");
    assert_eq!(hint.split(", ").count(), 10);
    assert_eq!(refused("SPDR").code, "repeated_provider");
    assert_eq!(scene.edits(), []);
}

#[test]
fn an_assistant_reads_why_its_edit_was_rejected() {
    let scene = Scene::sample();
    for fund in 1..=7 {
        scene.propose(fund, json!({"IndexName": "Still waiting"}));
    }
    scene.propose(VWCE, json!({"ISIN": "IE00B3RBWM25"}));
    scene.decide(Verdict::Reject { reason: Some("The distributing class".into()) });

    for filter in [
        json!({"state": "Rejected"}),
        json!({"fund_id": VWCE}),
        json!({"provider": "vanguard", "limit": 1}),
    ] {
        let listed = scene.call("list_edits", filter);
        assert_eq!(each(&listed["result"], "reason"), json!(["The distributing class"]));
    }
    let page = scene.call("list_edits", json!({"limit": 5, "offset": 1}));
    assert_eq!([&page["total"], &page["next_offset"]], [8, 6]);
    assert_has(&scene.refused("list_edits", json!({"state": "done"})), "superseded");
}

#[test]
fn a_review_resumes_after_a_restart_and_its_stamp_warns_of_untouched_funds() {
    let mut scene = Scene::sample();
    let next_funds = json!({"table": "FundsDataSets", "group": "vanguard", "limit": 5});
    for (untouched, warning) in [(9, Some("for 4 of this provider's 9")), (4, None)] {
        let batch = scene.call("list_work", next_funds.clone());
        assert_eq!(batch["untouched"], untouched);
        let checked = |row: &Value| json!({"key": row["key"], "fields": {"Processed": 1, "Notes": "Checked"}});
        let rows = Vec::from_iter(batch["result"].as_array().unwrap().iter().map(checked));
        assert_eq!(rows.len(), untouched.min(5));
        scene.call("update_rows", json!({"table": "FundsDataSets", "rows": rows}));
        if let Some(warning) = warning {
            let stamped = scene.call("finish_provider_review", json!({"provider": "Vanguard"}));
            assert_has(&stamped["warnings"], &format!("No edit has been proposed {warning}"));
        }
        scene.reopen(|_| {});
    }
    assert_eq!(scene.call("list_work", next_funds)["untouched"], 0);
}
