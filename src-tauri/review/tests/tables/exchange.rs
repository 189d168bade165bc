//! Edits to any table, handed to a colleague in a file.

use alpha_review::State::Proposed;
use serde_json::{Value as Json, json};

use crate::scene::{Scene, reviewer};

#[test]
fn keys_new_rows_and_unique_ids_travel_and_a_second_import_adds_nothing() {
    let (ours, theirs) = (Scene::shop(), Scene::shop());
    let own = theirs.update("Artist", json!(1), json!({"Country": "IE"})).edits[0].uid;
    ours.approve(&ours.update(
        "Stock",
        json!({"Shop": "York", "Album": "K-1"}),
        json!({"Copies": 6}),
    ));
    ours.add("Artist", json!({"Name": "Mangle", "Country": "UK"}));
    let file = ours.file("edits.json");
    assert_eq!(ours.review.exchange().export(&reviewer(), &file).unwrap(), 3);

    for expected in [(3, 0), (0, 3)] {
        let report = theirs.review.exchange().import(&reviewer(), &file).unwrap();
        assert_eq!(((report.imported, report.unchanged), report.refused), (expected, vec![]));
    }
    let facts = |scene: &Scene| {
        let edits =
            scene.review.edits().in_states(&[]).unwrap().into_iter().filter(|edit| edit.uid != own);
        Vec::from_iter(edits.map(|edit| (edit.uid, edit.key, edit.after, edit.new_row.is_some())))
    };
    assert_eq!(facts(&theirs), facts(&ours));
    assert_eq!(theirs.states(), [Proposed; 4]);
}

#[test]
fn a_file_that_an_earlier_release_could_read_keeps_its_version() {
    let scene = Scene::shop();
    let version = || {
        scene.review.exchange().export(&reviewer(), &scene.file("edits.json")).unwrap();
        let text = std::fs::read_to_string(scene.file("edits.json")).unwrap();
        serde_json::from_str::<Json>(&text).unwrap()["version"].take()
    };
    scene.update("Artist", json!(1), json!({"Country": "IE"}));
    assert_eq!(version(), 1);
    scene.add("Artist", json!({"Name": "Mangle"}));
    assert_eq!(version(), 2);
}

#[test]
fn a_new_row_with_one_bad_cell_is_left_out_whole() {
    let (ours, theirs) = (Scene::shop(), Scene::shop());
    ours.add("Album", json!({"Code": "K-2", "Artist": 1, "Title": "Steam", "Price": 60}));
    theirs.set_profile(&crate::shop::PROFILE.replace("max = 100", "max = 50"));
    let file = ours.file("edits.json");
    ours.review.exchange().export(&reviewer(), &file).unwrap();
    let report = theirs.review.exchange().import(&reviewer(), &file).unwrap();
    assert_eq!((report.refused.len(), theirs.states()), (4, vec![]));
    assert!(report.refused[0].contains("out of range"), "{:?}", report.refused);
}
