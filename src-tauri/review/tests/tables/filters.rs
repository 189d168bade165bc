//! Paging, filtering and counting edits in the ledger.

use alpha_review::{EditFacet, EditFilter, State};
use serde_json::json;

use crate::scene::{REJECT, Scene};

/// Leeds has two landed edits and York a rejected one. The artist's is still to review.
fn scene() -> Scene {
    let scene = Scene::shop();
    let stock = |shop, fields| scene.update("Stock", json!({"Shop": shop, "Album": "K-1"}), fields);
    scene.approve(&stock("Leeds", json!({"Copies": 40})));
    scene.approve(&stock("Leeds", json!({"Shelf": "Überhang 100%"})));
    scene.publish();
    scene.decide(REJECT, stock("York", json!({"Copies": 41})).edits[0].id);
    scene.update("Artist", json!(1), json!({"Country": "IE"}));
    scene
}

fn filter(parts: serde_json::Value) -> EditFilter {
    serde_json::from_value(parts).unwrap()
}

#[test]
fn every_part_of_a_filter_must_match() {
    let scene = scene();
    for (parts, values) in [
        (json!({}), &["IE", "41", "Überhang 100%", "40"][..]),
        (json!({"states": ["landed", "rejected"], "column": "Copies"}), &["41", "40"]),
        (json!({"group": "LEEDS", "text": "copies 3"}), &["40"]),
        (json!({"text": "überHANG"}), &["Überhang 100%"]),
        (json!({"text": "%"}), &["Überhang 100%"]),
        (json!({"text": "kettles", "client": "A client"}), &["IE"]),
        (json!({"client": "Another"}), &[]),
    ] {
        let page = scene.review.edits().page(&filter(parts.clone()), 0, 10).unwrap();
        let found = Vec::from_iter(page.edits.iter().map(|edit| edit.after.to_string()));
        assert_eq!(found, values, "{parts}");
        assert_eq!(page.total as usize, values.len(), "{parts}");
    }
}

#[test]
fn a_page_and_a_tally_count_the_edits_that_are_not_loaded() {
    let scene = scene();
    let (edits, of_stock) = (scene.review.edits(), filter(json!({"table": "stock"})));
    let page = edits.page(&of_stock, 1, 1).unwrap();
    assert_eq!((&*page.edits[0].column, page.edits.len(), page.total), ("Shelf", 1, 3));
    assert_eq!(
        edits.tally(&of_stock, EditFacet::Group).unwrap(),
        [("Leeds".into(), 2), ("York".into(), 1)]
    );
}

#[test]
fn the_open_edits_come_with_those_that_were_settled_or_lost_since() {
    let scene = scene();
    let edits = scene.review.edits();
    let states = |since| {
        Vec::from_iter(edits.open_or_changed_since(since).unwrap().iter().map(|edit| edit.state))
    };
    let start = edits.version().unwrap();
    assert_eq!(states(start), [State::Proposed]);

    scene.decide(REJECT, edits.oldest_proposals(1).unwrap()[0].id);
    assert_eq!(states(start), [State::Rejected]);

    scene.at_origin("UPDATE Stock SET Copies = 3");
    scene.sync();
    assert_eq!(states(edits.version().unwrap()), [State::Landed]);
}
