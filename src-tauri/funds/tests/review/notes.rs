use alpha_base::settings::ReviewMode;
use alpha_review::State::*;
use alpha_review::Verdict;
use serde_json::json;

use crate::scene::{REJECT, Scene};

#[test]
fn appends_stay_appends_beside_each_other_and_a_colleagues_note() {
    let scene = Scene::new();
    scene.approved("Notes", "First");
    scene.decide(REJECT, scene.propose("Notes", "Second"));
    scene.approved("Notes", "Third");
    scene.colleague_sets("Notes", "Theirs\r\n");
    scene.sync();
    assert_eq!(scene.states(), [Approved, Rejected, Approved]);

    let script = scene.script();
    for _ in 0..2 {
        assert_eq!(scene.run_in_shell(&script), "");
        assert_eq!(scene.cell("Notes"), "Theirs\nFirst\nThird".into());
    }
    assert_eq!(scene.sync().landed, 2);
}

#[test]
fn lines_that_are_there_or_waiting_and_blank_text_change_nothing() {
    let scene = Scene::new();
    scene.colleague_sets("Notes", "Not closed\r\nHalted");
    scene.sync();
    scene.propose("Notes", "closed");
    for note in [json!("Not closed\nHalted"), json!("closed"), json!(""), json!(null)] {
        let result = scene.try_update(json!({"fund_id": 1, "fields": {"Notes": note}})).unwrap();
        assert_eq!(result.unchanged, ["Notes"], "{note}");
    }
    assert_eq!(scene.shown("Notes"), "Not closed\r\nHalted\nclosed".into());
}

#[test]
fn a_replacement_is_never_approved_automatically() {
    let mut scene = Scene::new();
    scene.reopen(|settings| settings.review = ReviewMode::Auto);
    scene.propose("Notes", "Added");
    let replace = json!({"fund_id": 1, "fields": {"Notes": "Only"}, "append_notes": false});
    scene.try_update(replace).unwrap();
    assert_eq!(scene.states(), [Approved, Proposed]);
}

#[test]
fn undoing_a_landed_append_keeps_the_other_lines() {
    let scene = Scene::new();
    let id = scene.approved("Notes", "Ours");
    scene.apply();
    scene.colleague_sets("Notes", "Before\nOurs\nAfter");
    scene.sync();
    let reverse = scene.decide(Verdict::Undo, id).edits.remove(0);
    assert_eq!((reverse.state, reverse.after), (Proposed, "Before\nAfter".into()));
}
