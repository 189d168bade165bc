//! Browsing a table or a view.

use std::time::Duration;

use alpha_base::cancel::Limits;
use alpha_replica::Cancel;
use alpha_review::GridView;
use serde_json::{Value as Json, from_value, json};

use crate::scene::Scene;

fn scene() -> Scene {
    let scene = Scene::shop();
    scene.at_origin(
        "INSERT INTO Artist VALUES (2, 'abba', 'Sweden', NULL), (3, '100% Zed', '', '=1+1'), (4, 'Blur', 'UK', '007');
         CREATE VIEW Names AS SELECT Name, Country FROM Artist",
    );
    scene.sync();
    scene
}

fn view(table: &str, rest: Json) -> GridView {
    let mut view = json!({"table": table, "search": "", "filters": []});
    view.as_object_mut().unwrap().extend(rest.as_object().unwrap().clone());
    from_value(view).unwrap()
}

fn limits() -> Limits {
    Limits::new(&Cancel::default(), Duration::MAX)
}

fn country(test: Json) -> Json {
    json!({"column": "Country", "test": test})
}

#[test]
fn a_table_and_a_view_sort_and_filter_alike_before_and_after_they_are_counted() {
    let scene = scene();
    let (grid, uk) = (scene.review.grid(), country(json!({"kind": "is", "text": "UK"})));
    for (rest, expected) in [
        (
            json!({"sort": {"column": "Name", "descending": false}}),
            "100% Zed,abba,Blur,The Kettles",
        ),
        (
            json!({"sort": {"column": "Country", "descending": false}, "search": "e"}),
            "abba,The Kettles,100% Zed",
        ),
        (json!({"search": "%"}), "100% Zed"),
        (json!({"search": "uk KETT"}), "The Kettles"),
        (json!({"filters": [uk, country(json!({"kind": "empty"}))]}), "The Kettles,100% Zed,Blur"),
        (
            json!({"filters": [uk, {"column": "Name", "test": {"kind": "holds", "text": "lu"}}]}),
            "Blur",
        ),
        (json!({"filters": [country(json!({"kind": "is", "text": "' OR 1 --"}))]}), ""),
    ] {
        for (table, place) in [("Artist", 1), ("Names", 0)] {
            let view = view(table, rest.clone());
            let names = || {
                let rows = grid.rows(&view, 0, 10, &limits()).unwrap().into_iter();
                Vec::from_iter(rows.map(|row| row.cells[place].text.clone().unwrap()))
            };
            assert_eq!(names().join(","), expected, "{table} {rest}");
            assert_eq!(grid.count(&view, &limits()).unwrap(), names().len() as u64);
            assert_eq!(names().join(","), expected, "{table} {rest}, once counted");
        }
    }
}

#[test]
fn a_facet_counts_under_the_other_filters() {
    let rest = json!({"search": "l", "filters": [country(json!({"kind": "empty"}))]});
    let facets = scene().review.grid().facets(&view("Artist", rest), "Country", &limits());
    assert_eq!(json!(facets.unwrap()), json!([{"value": "UK", "rows": 2}]));
}

#[test]
fn a_page_shows_open_edits_and_follows_a_sync() {
    let (scene, view) = (scene(), view("Artist", json!({})));
    scene.review.grid().count(&view, &limits()).unwrap();
    scene.update("Artist", json!(4), json!({"Country": "Wales"}));
    scene.at_origin("DELETE FROM Artist WHERE Id = 2");
    scene.sync();
    let row = scene.review.grid().rows(&view, 2, 5, &limits()).unwrap().remove(0);
    let edit = json!({"state": "proposed", "text": "Wales"});
    assert_eq!(json!(row.cells[2]), json!({"text": "UK", "is_cut": false, "edit": edit}));
}

#[test]
fn copied_text_stays_text() {
    let (scene, view) = (scene(), view("Artist", json!({})));
    let copy = |columns: &[&str], offset, rows| {
        let columns = Vec::from_iter(columns.iter().map(|&name| name.into()));
        scene.review.sheets().copy(&view, &columns, offset, rows, &limits()).unwrap()
    };
    assert_eq!(copy(&["Id", "Bond"], 2, 2), "3\t'=1+1\n4\t'007\n");
    assert_eq!([copy(&["Bond"], 2, 1), copy(&["Bond"], 3, 1)], ["'=1+1\n", "007"]);
}

#[test]
fn a_cell_is_cut_by_its_characters_and_not_by_its_bytes() {
    let (scene, letters) = (scene(), "é".repeat(200));
    scene.at_origin(&format!(
        "UPDATE Artist SET Name = '{letters}', Country = '{letters}e' WHERE rowid = 1"
    ));
    scene.sync();
    let rows = scene.review.grid().rows(&view("Artist", json!({})), 0, 2, &limits()).unwrap();
    let cells =
        Vec::from_iter(rows[0].cells[1..3].iter().map(|cell| (cell.text.as_ref(), cell.is_cut)));
    assert_eq!(cells, [(Some(&letters), false), (Some(&letters), true)]);
}
