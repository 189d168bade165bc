//! Many cells in one step, and taking that step back.

use alpha_review::{BatchId, CellProposal, State, Verdict};
use serde_json::{from_value, json};

use crate::scene::{Scene, reviewer};

fn cell(column: &str, value: &str) -> CellProposal {
    let cell = json!({"table": "Album", "key": "K-1", "label": "Boiling", "column": column, "value": value});
    from_value(cell).unwrap()
}

fn newest(scene: &Scene) -> BatchId {
    scene.review.batches().list(1).unwrap()[0].id
}

fn publish_all(scene: &Scene) {
    for edit in scene.review.edits().in_states(&[State::Proposed]).unwrap() {
        scene.decide(Verdict::Approve, edit.id);
    }
    scene.publish();
}

#[test]
fn each_pasted_cell_stands_or_fails_alone() {
    let scene = Scene::shop();
    let cells = [
        cell("Code", "K-2"),
        cell("Title", "Boiling"),
        cell("Released", "2001-12-25"),
        cell("Price", "900"),
        cell("Format", ""),
    ];
    let outcome = scene.review.sheets().paste(&reviewer(), &cells).unwrap();
    let refused = Vec::from_iter(outcome.refused.iter().map(|cell| &*cell.column));
    assert_eq!((outcome.proposed, outcome.unchanged, &refused[..]), (1, 1, &["Price", "Code"][..]));
    publish_all(&scene);
    assert_eq!(scene.select("SELECT Released, Price FROM Album"), ["25/12/2001|9.5"]);
}

#[test]
fn reverting_a_batch_that_has_not_left_rejects_it() {
    let scene = Scene::shop();
    scene.update("Album", json!("K-1"), json!({"Isrc": "GB0001"}));
    let cells = [cell("Title", "Simmering"), cell("Price", "12")];
    let batch = scene.review.batches().propose(&reviewer(), "Two", &cells).unwrap().batch.unwrap();
    let reverted = scene.review.batches().revert(&reviewer(), batch).unwrap();
    assert_eq!((reverted.proposed, reverted.rejected), (0, 2));
    assert_eq!(scene.states(), [State::Proposed, State::Rejected, State::Rejected]);
}

#[test]
fn reverting_a_publish_proposes_what_was_there_and_spares_a_colleagues_change() {
    let scene = Scene::shop();
    scene.update(
        "Album",
        json!("K-1"),
        json!({"Title": "Simmering", "Price": 12, "Isrc": "GB0001"}),
    );
    scene.approve(&scene.add("Artist", json!({"Name": "The Pans"})));
    publish_all(&scene);
    scene.at_origin("UPDATE Album SET Price = 13");
    scene.sync();

    let published = newest(&scene);
    let reverted = scene.review.batches().revert(&reviewer(), published).unwrap();
    let left = Vec::from_iter(reverted.left.iter().map(|cell| &*cell.column));
    assert_eq!((reverted.proposed, &left[..]), (2, &["Price", "Name"][..]));
    assert_eq!(scene.select("SELECT Title FROM Album"), ["Simmering"]);
    assert_ne!(newest(&scene), published);
    assert_eq!(scene.review.batches().revert(&reviewer(), published).unwrap().proposed, 0);

    publish_all(&scene);
    assert_eq!(scene.select("SELECT Title, Price, Isrc IS NULL FROM Album"), ["Boiling|13.0|1"]);
}
