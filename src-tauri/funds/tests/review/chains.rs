//! Edits to one cell, partners, and which row an edit meant.

use alpha_replica::read::Value;
use alpha_replica::{Cancel, SyncOptions};
use alpha_review::State::*;
use alpha_review::{Attention, EditId, SyncRequest, Verdict};
use serde_json::json;

use crate::scene::{REJECT, Scene};

#[test]
fn a_proposal_builds_on_an_approved_edit_and_both_land() {
    let scene = Scene::new();
    scene.approved("IndexName", "First");
    let second = scene.approved("IndexName", "Second");
    assert_eq!(scene.edit(second).before, "First".into());
    assert_eq!(scene.run_in_shell(&scene.script()), "");
    assert_eq!((scene.cell("IndexName"), scene.sync().landed), ("Second".into(), 2));
}

#[test]
fn withdrawing_an_earlier_edit_sends_the_later_one_back_to_review() {
    let scene = Scene::new();
    let first = scene.approved("IndexName", "First");
    let second = scene.approved("IndexName", "Second");
    scene.decide(Verdict::Undo, first);
    assert_eq!(scene.states(), [Proposed, Proposed]);
    assert_eq!(scene.edit(second).before, Value::Null);
    assert_eq!(scene.attention(second), Some(Attention::ChainChanged));
    assert_eq!(scene.script(), "");
}

#[test]
fn a_third_value_is_a_conflict_that_either_side_can_win() {
    for (verdict, state, outcome) in
        [(Verdict::Approve, Landed, "Ours"), (REJECT, Rejected, "Theirs")]
    {
        let scene = Scene::new();
        let id = scene.approved("IndexName", "Ours");
        scene.colleague_sets("IndexName", "Theirs");
        assert_eq!(scene.sync().conflicts, 1);
        assert_eq!((scene.shown("IndexName"), scene.script()), ("Theirs".into(), String::new()));
        scene.decide(verdict, id);
        scene.apply();
        scene.sync();
        assert_eq!((scene.edit(id).state, scene.cell("IndexName")), (state, outcome.into()));
    }
}

#[test]
fn null_and_empty_text_are_one_value() {
    let scene = Scene::new();
    let id = scene.approved("IndexName", "Ours");
    scene.colleague_sets("IndexName", "");
    scene.sync();
    assert_eq!((scene.edit(id).state, scene.apply().applied), (Approved, 1));
}

#[test]
fn an_edit_never_reaches_another_fund_that_took_its_id() {
    for (fund, replace) in [(1, "FundTickerUnique"), (2, "FundTicker"), (2, "FundProvider")] {
        let scene = Scene::new();
        let id = scene.try_update(json!({"fund_id": fund, "fields": {"IndexName": "Ours"}}));
        let id = id.unwrap().edits[0].id;
        scene.decide(Verdict::Approve, id);
        scene.at_origin(&format!("UPDATE FundsDataSets SET {replace} = 'NEW' WHERE ID = {fund}"));
        assert_eq!(
            scene.run_in_shell(&scene.script()),
            format!("{id}|FundsDataSets|{fund}|IndexName\n")
        );

        // Even the same value there is no landing.
        scene.at_origin("UPDATE FundsDataSets SET IndexName = 'Ours'");
        scene.sync();
        assert_eq!(scene.attention(id), Some(Attention::RowChanged));
        assert_eq!(scene.try_decide(Verdict::Approve, id).unwrap_err().code, "not_open");
    }
}

#[test]
fn a_response_and_its_stamp_are_decided_and_guarded_as_one() {
    let scene = Scene::new();
    scene.colleague_sets("ChatGPTResponse", r#"{"a": 1}"#);
    scene.sync();
    scene.approved("ChatGPTResponse", json!({"a": 2}));
    assert_eq!(scene.states(), [Approved, Approved]);
    assert_eq!(
        scene.edit(EditId(2)).rating,
        alpha_review::Rating::Doubtful,
        "the response overwrites a value"
    );

    scene.colleague_sets("ChatGPTLastUpdate", "2026.01.01 00:00:00");
    assert_eq!(scene.run_in_shell(&scene.script()).lines().count(), 2);
    assert_eq!(scene.cell("ChatGPTResponse"), r#"{"a": 1}"#.into());
    scene.sync();
    assert_eq!(scene.states(), [Conflict, Conflict]);
}

#[test]
fn approving_processed_warns_of_the_funds_other_edits() {
    let scene = Scene::new();
    scene.propose("IndexName", "Open");
    scene.decide(REJECT, scene.propose("FundName", "Rejected"));
    let warnings = scene.decide(Verdict::Approve, scene.propose("Processed", 1)).warnings;
    assert!(warnings[0].contains("1 still open, 1 rejected"), "{warnings:?}");
}

#[test]
fn edits_for_one_origin_need_a_new_decision_at_another() {
    let mut scene = Scene::new();
    let id = scene.approved("IndexName", "Ours");
    let other = scene.file("other.db");
    std::fs::copy(scene.file("origin.db"), &other).unwrap();
    scene.reopen(|settings| settings.sync.origin = Some(other.display().to_string()));
    let options = SyncOptions { new_origin: true, full: false };
    let request = SyncRequest { options, discard_local: None };
    scene.review.syncing().sync(request, &|_| {}, &Cancel::default()).unwrap();
    assert_eq!(
        (scene.attention(id), scene.script()),
        (Some(Attention::OtherOrigin), String::new())
    );
}
