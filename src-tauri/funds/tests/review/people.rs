//! A person's own values, the plan that they publish, and the history.

use alpha_base::Problem;
use alpha_replica::Cancel;
use alpha_review::State::*;
use alpha_review::{CellChange, EditId, RowRef, Seen, Verdict};

use crate::scene::{Scene, reviewer};

#[test]
fn a_correction_replaces_the_edit_only_if_it_passes_the_rules() {
    let scene = Scene::new();
    scene.propose("ISIN", "IE00B3RBWM25");
    scene.propose("Notes", "A tpyo");
    let correct = |id, revision, value: &str| {
        scene
            .review
            .decisions()
            .correct(
                &reviewer(),
                Seen { id: EditId(id), revision: Some(revision) },
                Some(value.into()),
            )
            .map_err(Problem::from)
    };
    assert_eq!(correct(1, 1, "IE00BK5BQT81").unwrap_err().code, "bad_fields");
    assert_eq!(correct(1, 7, "IE00BK5BQT80").unwrap_err().code, "stale");
    assert_eq!(scene.states(), [Proposed, Proposed]);

    let new = correct(1, 1, "ie00bk5bqt80").unwrap().remove(0);
    assert_eq!(
        (new.after, &*new.client, new.sources),
        ("IE00BK5BQT80".into(), "A reviewer", scene.edit(EditId(1)).sources)
    );
    correct(2, 1, "A typo").unwrap();
    assert_eq!(
        (scene.states(), scene.shown("Notes")),
        (vec![Superseded, Superseded, Proposed, Proposed], "A typo".into())
    );
}

#[test]
fn a_person_can_close_a_fund_and_finish_a_review() {
    let scene = Scene::new();
    for (table, column) in
        [("FundsDataSets", "FundClosed"), ("PromptProviderFunds", "ReviewFinished")]
    {
        let set = |value: &str| {
            let cell = CellChange {
                row: RowRef::new(table, 1),
                column: column.into(),
                value: Some(value.into()),
                source: None,
            };
            scene.review.proposals(&reviewer()).set_cell(cell)
        };
        assert!(set("maybe").is_err());
        scene.decide(Verdict::Approve, set("1").unwrap()[0].id);
    }
    scene.apply();
    scene.sync();
    let acme = scene.funds().providers().unwrap().remove(0);
    assert!(acme.review_finished && acme.funds[0].closed && !acme.funds[1].closed);
}

#[test]
fn only_the_plan_that_was_seen_is_published() {
    let mut scene = Scene::new();
    scene.reopen(|settings| settings.publish = true);
    scene.approved("IndexName", "Seen");
    let plan = scene.review.publishing().plan(&|_| {}, &Cancel::default()).unwrap();
    let seen: Vec<_> = plan
        .changes
        .iter()
        .map(|edit| Seen { id: edit.id, revision: Some(edit.revision) })
        .collect();
    scene.approved("FundName", "Unseen");
    let refusal = scene
        .review
        .publishing()
        .publish(&reviewer(), Some(&seen), &|_| {}, &Cancel::default())
        .unwrap_err();
    assert_eq!(Problem::from(refusal).code, "stale");
    assert!(scene.cell("IndexName").is_blank() && !scene.edit(EditId(1)).sent);
}

#[test]
fn the_history_is_searchable_and_its_csv_stays_text() {
    let scene = Scene::new();
    for value in ["=1+1", "@SUM(A1)", "037833100", "46090E103", "2010.05.19", "21Shares, \"é\""] {
        let id = scene.propose("IndexName", value);
        scene.decide(Verdict::Reject { reason: Some("-wrong".into()) }, id);
    }
    scene.approved("RIC", "A");
    scene.apply();
    scene.sync();
    let whats: Vec<_> = scene
        .review
        .history()
        .page("ric ONE", 0, 9)
        .unwrap()
        .events
        .into_iter()
        .map(|event| event.what)
        .collect();
    assert_eq!(whats, ["Landed", "Sent", "Approved", "Proposed"]);

    let file = scene.file("history.csv");
    assert_eq!(scene.review.history().export("WRONG", &file).unwrap(), 6);
    let rows: Vec<_> =
        csv::Reader::from_path(file).unwrap().into_records().map(Result::unwrap).collect();
    let values: Vec<_> = rows.iter().rev().map(|row| &row[10]).collect();
    assert_eq!(
        values,
        ["'=1+1", "'@SUM(A1)", "'037833100", "'46090E103", "'2010.05.19", "21Shares, \"é\""]
    );
    assert_eq!(&rows[0][11], "'-wrong");
}
