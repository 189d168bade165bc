//! What a person fills in, and the page of one row.

use alpha_review::{RowRef, State, Submitted};
use serde_json::json;

use crate::scene::{Scene, reviewer};

fn submit(scene: &Scene, table: &str, cells: &[(&str, &str)]) -> Submitted {
    let cells = cells.iter().map(|&(column, value)| (column.into(), value.into())).collect();
    scene.review.forms().submit_new_row(&reviewer(), table, cells, None).unwrap()
}

#[test]
fn a_form_asks_first_for_what_is_required_and_not_for_a_key_that_the_origin_gives() {
    let scene = Scene::shop();
    let fields = |table| {
        let form = scene.review.forms().new_row(table).unwrap().fields.into_iter();
        Vec::from_iter(form.map(|one| one.field.column + if one.required { "*" } else { "" }))
    };
    assert_eq!(fields("Artist"), ["Name*", "Country", "Bond"]);
    assert_eq!(fields("Stock"), ["Shop*", "Album*", "Copies", "Shelf"]);
}

#[test]
fn a_reference_offers_rows_by_name_and_those_being_added_too() {
    let scene = Scene::shop();
    scene.add("Album", json!({"Code": "K-2", "Artist": 1, "Title": "Steam"}));
    scene.add("Album", json!({"Code": "K-3", "Artist": 1, "Title": "Ébullition"}));
    let field = scene.review.forms().field("Stock", "album").unwrap().unwrap();
    let labels = Vec::from_iter(field.options.iter().map(|option| &*option.label));
    assert_eq!(
        (labels, field.is_choice),
        (vec!["Boiling (K-1)", "Ébullition (K-3)", "Steam (K-2)"], true)
    );
}

#[test]
fn a_refusal_names_the_missing_and_the_wrong_values_together() {
    let scene = Scene::shop();
    let refusal = submit(&scene, "Stock", &[("Shop", " "), ("Album", "K-1"), ("Copies", "-1")]);
    let Submitted::Refused { fields } = refusal else { panic!("{refusal:?}") };
    assert_eq!(Vec::from_iter(fields.iter().map(|field| &*field.column)), ["Shop", "Copies"]);
    assert_eq!(scene.states(), []);
}

#[test]
fn a_new_rows_page_follows_it_to_the_origin() {
    let scene = Scene::shop();
    let Submitted::Proposed { row } = submit(&scene, "Artist", &[("Name", "Mangle"), ("Bond", "")])
    else {
        panic!("it was refused")
    };
    let page = scene.review.tables().row_page(&row).unwrap();
    assert_eq!((&*page.names.label, page.new_row), ("Mangle", Some(State::Proposed)));

    scene.decide(alpha_review::Verdict::Approve, page.edits[0].id);
    scene.publish();
    scene.update("Artist", json!(2), json!({"Country": "IE"}));
    let page = scene.review.tables().row_page(&row).unwrap();
    assert_eq!((page.row, page.new_row), (RowRef::new("Artist", 2), None));
    assert_eq!(page.cells[2].waiting.as_ref().unwrap().value, "IE".into());
}
