//! A person's decision outlasts any machine's proposal.

use alpha_base::settings::ReviewMode;
use alpha_replica::read::Value;
use alpha_review::State::*;
use alpha_review::{Attention, CellChange, EditId, FindingCode, Rating, Seen, Selection, Verdict};
use serde_json::json;

use crate::funds::fund;
use crate::scene::{REJECT, Scene, reviewer};

fn enter(scene: &Scene, value: &str, source: &str) -> Option<EditId> {
    let cell = CellChange {
        row: fund(1),
        column: "IndexName".into(),
        value: Some(value.into()),
        source: Some(source.into()),
    };
    scene.review.proposals(&reviewer()).set_cell(cell).unwrap().first().map(|edit| edit.id)
}

fn publish(scene: &Scene) {
    scene.apply();
    scene.sync();
}

fn history(scene: &Scene, search: &str) -> Vec<String> {
    scene
        .review
        .history()
        .page(search, 0, 100)
        .unwrap()
        .events
        .into_iter()
        .map(|event| event.what)
        .collect()
}

#[test]
fn a_rejected_value_comes_back_with_its_reason_and_is_never_approved_automatically() {
    let mut scene = Scene::new();
    scene.decide(
        Verdict::Reject { reason: Some("A sibling's".into()) },
        scene.propose("IndexName", "Wrong"),
    );
    scene.reopen(|settings| settings.review = ReviewMode::Auto);
    let again = scene
        .try_update(json!({"fund_id": 1, "fields": {"IndexName": "WRONG", "MIC": "XLON"}}))
        .unwrap();
    assert_eq!(again.warnings, ["IndexName: A reviewer rejected this value before: “A sibling's”"]);
    assert_eq!(scene.states(), [Rejected, Proposed, Approved]);
    let edit = scene.edit(again.edits[0].id);
    assert_eq!(
        (edit.findings[0].code, edit.rating),
        (FindingCode::RejectedBefore, Rating::Doubtful)
    );
}

#[test]
fn a_persons_value_stands_until_a_person_approves_another() {
    let mut scene = Scene::new();
    let theirs = enter(&scene, "Mine", "kid.pdf").unwrap();
    scene.reopen(|settings| settings.review = ReviewMode::Auto);
    let machines = scene.propose("IndexName", "Other");
    assert_eq!(
        (scene.states(), scene.shown("IndexName")),
        (vec![Proposed, Proposed], "Mine".into())
    );
    assert_eq!(scene.edit(machines).findings[0].code, FindingCode::DiffersFromCorrection);

    let both = [theirs, machines].map(|id| Seen { id, revision: None });
    for which in [Selection::Edits(both.into()), Selection::All] {
        scene.review.decisions().decide(&reviewer(), Verdict::Approve, which).unwrap();
        assert_eq!(scene.states(), [Approved, Proposed]);
    }
    scene.decide(Verdict::Approve, machines);
    publish(&scene);
    assert_eq!(scene.cell("IndexName"), "Other".into());
}

#[test]
fn a_repeat_adds_its_source_to_the_waiting_edit() {
    let scene = Scene::new();
    let id = enter(&scene, "Mine", "kid.pdf").unwrap();
    assert_eq!(
        [enter(&scene, "Mine", "prospectus.pdf"), enter(&scene, "Mine", "kid.pdf")],
        [Some(id), None]
    );
    assert_eq!(scene.edit(id).sources, ["kid.pdf", "prospectus.pdf"]);
    assert_eq!((enter(&scene, "", "kid.pdf"), scene.states()), (Some(id), vec![Superseded]));
}

#[test]
fn a_correction_can_be_undone_once() {
    let scene = Scene::new();
    let id = scene.propose("IndexName", "Proposed");
    let made = scene
        .review
        .decisions()
        .correct(&reviewer(), Seen { id, revision: None }, Some("Mine".into()))
        .unwrap();
    let undo = || {
        scene.review.decisions().undo_correction(
            &reviewer(),
            id,
            &[Seen { id: made[0].id, revision: None }],
        )
    };
    assert_eq!((undo().unwrap().len(), undo().is_err()), (2, true));
    assert_eq!(
        (scene.states(), scene.shown("IndexName")),
        (vec![Proposed, Superseded], "Proposed".into())
    );
}

#[test]
fn an_import_reopens_nothing_and_names_what_it_goes_against() {
    let (sender, scene) = (Scene::new(), Scene::new());
    sender.propose("MIC", "XLON");
    sender.propose("IndexName", "Sent");
    let file = sender.file("edits.json");
    sender.review.exchange().export(&reviewer(), &file).unwrap();
    enter(&scene, "Mine", "kid.pdf");

    let first = scene.review.exchange().import(&reviewer(), &file).unwrap();
    assert_eq!(
        first.clashes,
        ["index name of ONE (ID 1): A reviewer entered “Mine” here, and that value is kept"]
    );
    scene.decide(REJECT, EditId(2));
    let second = scene.review.exchange().import(&reviewer(), &file).unwrap();
    assert_eq!((second.imported, scene.states()), (0, vec![Proposed, Rejected, Proposed]));
    assert_eq!(second.clashes, ["MIC of ONE (ID 1): it was imported before, and is rejected here"]);
    assert_eq!(history(&scene, "sent by reviewer"), ["Imported", "Imported"]);
}

#[test]
fn no_file_is_exported_that_an_import_would_refuse() {
    let scene = Scene::new();
    scene.propose("Notes", "A note");
    let copies = "WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 20001)
        INSERT INTO origin_rows (id, table_name, key_values, identity, shape)
        SELECT i, table_name, json_array(i), identity, shape FROM n, origin_rows WHERE id = 1;
        INSERT INTO edits (id, uid, origin_row, revision, column_name, kind, after, state, once_approved, sent, client, proposed_at, sources, findings)
        SELECT r.id, printf('00000000-0000-4000-8000-%012d', r.id), r.id, revision, column_name, kind, after, state, 0, 0, client, proposed_at, sources, findings
        FROM origin_rows r, edits WHERE r.id > 1 AND edits.id = 1";
    rusqlite::Connection::open(scene.file("Global.db.review.db"))
        .unwrap()
        .execute_batch(copies)
        .unwrap();
    let refusal =
        scene.review.exchange().export(&reviewer(), &scene.file("edits.json")).unwrap_err();
    assert!(refusal.to_string().contains("20000 edits") && !scene.file("edits.json").exists());
}

#[test]
fn a_bare_id_settles_a_conflict_only_once_it_has_been_listed() {
    let scene = Scene::new();
    let id = scene.propose("IndexName", "Ours");
    let list = || {
        scene.review.decisions().note_listed(&scene.review.edits().in_states(&[]).unwrap()).unwrap()
    };
    let approve = || {
        scene.review.decisions().decide(
            &reviewer(),
            Verdict::Approve,
            Selection::Edits(vec![Seen { id, revision: None }]),
        )
    };
    for theirs in ["Theirs", "Theirs again"] {
        list();
        scene.colleague_sets("IndexName", theirs);
        scene.sync();
        assert!(approve().is_err());
    }
    list();
    assert_eq!(approve().unwrap().edits[0].state, Approved);
}

#[test]
fn undoing_take_theirs_brings_back_the_conflict() {
    let scene = Scene::new();
    let id = scene.approved("IndexName", "Ours");
    scene.colleague_sets("IndexName", "Theirs");
    scene.sync();
    scene.decide(REJECT, id);
    scene.decide(Verdict::Undo, id);
    assert_eq!(scene.attention(id), Some(Attention::ThirdValue));
    assert_eq!(history(&scene, "")[..3], ["Conflict", "Took theirs", "Conflict"]);
}

#[test]
fn a_revert_gives_back_exactly_what_the_origin_held() {
    for is_synced in [true, false] {
        let scene = Scene::new();
        scene.colleague_sets("IndexName", "");
        scene.sync();
        scene.approved("IndexName", "Middle");
        let last = scene.approved("IndexName", "Last");
        scene.colleague_sets("IndexName", None::<&str>);
        scene.sync();
        scene.apply();
        if is_synced {
            scene.sync();
        }
        assert_eq!(scene.decide(Verdict::Undo, last).edits[0].after, Value::Null);
    }
}

#[test]
fn a_published_value_that_is_lost_is_told_of_once_and_can_be_published_again() {
    let scene = Scene::new();
    scene.at_origin("UPDATE FundsDataSets SET IndexName = 'Old', MIC = 'XETR'");
    scene.sync();
    let ids = [scene.approved("IndexName", "Ours"), scene.approved("MIC", "XLON")];
    publish(&scene);
    scene.at_origin("UPDATE FundsDataSets SET IndexName = NULL, MIC = 'XPAR'");
    assert_eq!(
        (scene.sync().lost, scene.sync().lost, scene.review.edits().lost().unwrap().len()),
        (2, 0, 2)
    );
    assert_eq!(history(&scene, "")[..2], ["Lost at the origin"; 2]);

    scene.decide(Verdict::Approve, ids[0]);
    scene.decide(REJECT, ids[1]);
    scene.colleague_sets("MIC", "XAMS");
    publish(&scene);
    assert_eq!(
        (scene.cell("IndexName"), scene.review.edits().lost().unwrap().len()),
        ("Ours".into(), 0)
    );
}

#[test]
fn history_finds_a_date_as_the_window_writes_it() {
    let scene = Scene::new();
    scene.propose("IndexName", "Ours");
    let at = scene.review.history().page("", 0, 1).unwrap().events[0]
        .at
        .to_zoned(jiff::tz::TimeZone::system());
    assert_eq!(history(&scene, &at.strftime("%-d %b %Y").to_string()), ["Proposed"]);
}
