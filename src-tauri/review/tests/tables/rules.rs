//! The rules that a team's own profile can give a column.

use alpha_review::{CellChange, RowRef, State};
use serde_json::json;

use crate::scene::{Scene, reviewer};
use crate::shop::assert_refused;

#[test]
fn a_value_that_breaks_its_rule_is_refused_with_what_was_expected() {
    let scene = Scene::shop();
    for (fields, cause) in [
        (json!({"Released": "2020-03-04"}), "a calendar day as DD/MM/YYYY"),
        (json!({"Released": "31/02/2020"}), "is not in the calendar"),
        (json!({"Price": 100.5}), "is out of range; expected a number from 0 to 100"),
        (json!({"Price": "9,50"}), "is not a number"),
        (json!({"Price": "NaN"}), "is not a number"),
        (json!({"Isrc": "GB1234 and more"}), "does not match"),
        (json!({"Artist": 2}), "no row of Artist has 2"),
        (json!({"Title": null}), "cannot be null"),
        (json!({"Format": "CD"}), "cannot be edited by an assistant"),
        (json!({"Weight": 1}), "expected one of Artist, Title, Released, Price, Isrc, Notes"),
    ] {
        assert_refused(scene.try_update("Album", json!("K-1"), fields), cause);
    }
    let york = json!({"Shop": "York", "Album": "K-1"});
    assert_refused(scene.try_update("Stock", york, json!({"Copies": 1.5})), "not a whole number");
    assert_refused(
        scene.try_update("Sale", json!(1), json!({"Day": ""})),
        "Use one of: Artist, Album, Stock",
    );
    assert_eq!(scene.states(), []);
}

#[test]
fn a_value_lands_in_its_columns_type_and_as_its_choice_is_spelt() {
    let scene = Scene::shop();
    scene.approve(&scene.update("Album", json!("K-1"), json!({"Price": " 12 "})));
    let york = json!({"Shop": "York", "Album": "K-1"});
    scene.approve(&scene.update("Stock", york, json!({"Copies": 7.0})));
    let (row, value) = (RowRef::new("Album", "K-1"), Some("vinyl".into()));
    let cell = CellChange { row, column: "Format".into(), value, source: None };
    let format = scene.review.proposals(&reviewer()).set_cell(cell).unwrap();
    scene.decide(alpha_review::Verdict::Approve, format[0].id);
    scene.publish();

    assert_eq!(scene.states(), [State::Landed; 3]);
    let stored = "SELECT quote(Price), Format, quote(Copies) FROM Album, Stock WHERE Shop = 'York'";
    assert_eq!(scene.select(stored), ["12.0|Vinyl|7"]);
    assert_eq!(scene.update("Album", json!("K-1"), json!({"Price": 12})).unchanged, ["Price"]);
}

#[test]
fn a_real_number_reaches_the_origin_to_the_last_bit() {
    let scene = Scene::shop();
    for price in [0.1, 1.0 / 3.0, 12.99, 99.999_999_999_999_99, 5e-324] {
        scene.approve(&scene.update("Album", json!("K-1"), json!({"Price": price})));
        assert_eq!(scene.run_in_shell(&scene.script()), "");
        let stored: f64 =
            scene.origin().query_one("SELECT Price FROM Album", [], |row| row.get(0)).unwrap();
        assert_eq!((stored, scene.sync().landed), (price, 1));
    }
}
