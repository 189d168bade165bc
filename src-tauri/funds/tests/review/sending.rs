//! What a sync makes of edits that were sent or exported.

use std::fs;

use alpha_base::Problem;
use alpha_replica::read::Value;
use alpha_review::State::*;
use alpha_review::{Attention, Verdict};

use crate::scene::{Scene, reviewer};

#[test]
fn an_edit_that_was_sent_and_is_not_there_waits_for_a_person() {
    let scene = Scene::new();
    let ids = [scene.approved("IndexName", "Ours"), scene.approved("Notes", "Ours")];
    scene.apply();
    scene.at_origin("UPDATE FundsDataSets SET IndexName = NULL, Notes = NULL");
    scene.sync();
    assert_eq!(ids.map(|id| scene.attention(id)), [Some(Attention::NotApplied); 2]);
    assert_eq!((scene.states(), scene.script()), (vec![Proposed; 2], String::new()));
}

#[test]
fn undoing_a_sent_edit_is_a_new_edit() {
    let scene = Scene::new();
    let id = scene.approved("IndexName", "Ours");
    scene.apply();
    let reverse = scene.decide(Verdict::Undo, id).edits.remove(0);
    assert_eq!((reverse.before, reverse.after), ("Ours".into(), Value::Null));
    assert_eq!(scene.states(), [Approved, Proposed]);
}

#[test]
fn an_exported_script_that_is_run_after_an_undo_is_noticed() {
    let scene = Scene::new();
    let undone = scene.approved("IndexName", "Ours");
    scene.approved("Notes", "Ours");
    let exported = scene.script();
    scene.decide(Verdict::Undo, undone);
    scene.review.publishing().clear_pending(&reviewer()).unwrap();
    assert_eq!(scene.states(), [Proposed, Discarded]);
    scene.run_in_shell(&exported);
    assert_eq!(scene.sync().landed, 2);
}

#[test]
fn an_edit_that_was_undone_at_the_origin_can_be_approved_again() {
    let scene = Scene::new();
    let id = scene.approved("IndexName", "Ours");
    scene.apply();
    scene.sync();
    scene.colleague_sets("IndexName", Value::Null);
    scene.sync();
    assert_eq!(
        (scene.edit(id).state, scene.attention(id)),
        (Landed, Some(Attention::UndoneAtOrigin))
    );
    assert_eq!(scene.script(), "");
    scene.decide(Verdict::Approve, id);
    scene.apply();
    assert_eq!((scene.sync().landed, scene.cell("IndexName")), (1, "Ours".into()));
}

#[test]
fn a_failed_constraint_names_its_edit_and_writes_nothing() {
    let scene = Scene::with("", |column| if column == "RIC" { "CHECK (RIC != 'BAD')" } else { "" });
    let good = scene.approved("IndexName", "Ours");
    scene.approved("RIC", "BAD");
    let problem = Problem::from(
        scene.review.publishing().apply(&reviewer(), &scene.file("origin.db")).unwrap_err(),
    );
    assert!(problem.message.contains("edit 2 (RIC of ONE)"), "{problem}");
    assert_eq!((scene.cell("IndexName"), scene.edit(good).sent), (Value::Null, false));
}

#[test]
fn undoing_a_landed_edit_proposes_its_reverse() {
    let scene = Scene::new();
    let id = scene.approved("IndexName", "Ours");
    scene.apply();
    scene.sync();
    let reverse = scene.decide(Verdict::Undo, id).edits.remove(0);
    assert_eq!((reverse.before, reverse.after), ("Ours".into(), Value::Null));
    assert_eq!(scene.states(), [Landed, Proposed]);
}

#[test]
fn edits_are_applied_only_to_a_database_that_exists_and_is_not_the_replica() {
    let scene = Scene::new();
    let id = scene.approved("IndexName", "Ours");
    fs::write(scene.file("notes.txt"), "not a database, and longer than nothing").unwrap();
    for target in ["typo.db", "notes.txt", "Global.db"].map(|name| scene.file(name)) {
        let before = fs::read(&target).ok();
        scene.review.publishing().apply(&reviewer(), &target).unwrap_err();
        assert!(fs::read(&target).ok() == before, "{} was changed", target.display());
    }
    assert!(!scene.edit(id).sent);
}
