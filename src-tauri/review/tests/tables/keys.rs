//! An edit reaches the row that its key names, and no other.

use alpha_review::{Attention, EditFilter, Matching, State};
use serde_json::{from_value, json};

use crate::scene::Scene;
use crate::shop::assert_refused;

#[test]
fn a_composite_key_is_an_object_by_column_however_it_is_sent() {
    let scene = Scene::shop();
    let york = json!({"Shop": "York", "Album": "K-1"});
    let first =
        scene.update("Stock", json!({"album": "K-1", "SHOP": "York"}), json!({"Copies": 6}));
    let second = scene.update("stock", json!(york.to_string()), json!({"Shelf": "B"}));
    scene.update("Stock", json!({"Shop": "Leeds", "Album": "K-1"}), json!({"Copies": 0}));
    assert_eq!([json!(first.key), json!(second.key)], [york.clone(), york.clone()]);

    let row = scene.look_up("Stock", Matching::Key(&york.to_string())).remove(0);
    assert_eq!(
        json!(row.cells),
        json!({"Shop": "York", "Album": "K-1", "Copies": 6, "Shelf": "B"})
    );
    let filter = EditFilter {
        table: Some("Stock".into()),
        key: from_value(york).ok(),
        ..EditFilter::default()
    };
    assert_eq!(scene.review.edits().page(&filter, 0, 10).unwrap().total, 2);

    for key in [json!("York"), json!({"Shop": "York"}), json!({"Shop": "York", "Code": "K-1"})] {
        assert_refused(
            scene.try_update("Stock", key, json!({"Copies": 1})),
            "an object with Shop and Album",
        );
    }
    let hull = json!({"Shop": "Hull", "Album": "K-1"});
    assert_refused(
        scene.try_update("Stock", hull, json!({"Copies": 1})),
        "Shop Hull and Album K-1",
    );
}

#[test]
fn a_key_cannot_be_edited_even_if_it_is_listed() {
    let york = json!({"Shop": "York", "Album": "K-1"});
    assert_refused(
        Scene::shop().try_update("Stock", york, json!({"Album": "K-1"})),
        "in a row that exists",
    );
}

#[test]
fn names_and_keys_stay_text_in_the_script() {
    let scene = Scene::with_profile(
        r#"CREATE TABLE "a ""b""; --é" ("k'; --" TEXT PRIMARY KEY, "v ]" TEXT);
           INSERT INTO "a ""b""; --é" VALUES ('x'' OR 1; --' || char(10) || '.quit', NULL), ('y', NULL);"#,
        r#"tables.'a "b"; --é' = { new_rows = true, columns = { 'v ]' = "text" } }"#,
    );
    let table = r#"a "b"; --é"#;
    scene.approve(&scene.update(table, json!("x' OR 1; --\n.quit"), json!({"v ]": "one"})));
    scene.approve(&scene.add(table, json!({"k'; --": "z');\n.quit", "v ]": "two"})));
    assert_eq!(scene.run_in_shell(&scene.script()), "");
    assert_eq!(
        scene.select(r#"SELECT "v ]" FROM "a ""b""; --é" ORDER BY rowid"#),
        ["one", "", "two"]
    );
    assert_eq!(scene.sync().landed, 3);
}

#[test]
fn a_key_that_only_the_collation_finds_equal_names_another_row() {
    let scene = Scene::with_profile(
        "CREATE TABLE Tag (Name TEXT PRIMARY KEY COLLATE NOCASE, Colour); INSERT INTO Tag VALUES ('us', NULL)",
        "tables.Tag.columns.Colour = 'text'",
    );
    let id = scene.approve(&scene.update("Tag", json!("us"), json!({"Colour": "red"})));
    scene.at_origin("UPDATE Tag SET Name = 'US'");
    assert_eq!(scene.apply().applied, 0);
    scene.sync();
    assert_eq!(scene.attention(id), Some(Attention::RowChanged));
}

#[test]
fn a_key_that_two_rows_have_names_neither() {
    let scene = Scene::shop();
    scene.set_profile("tables.Sale.columns.Day = 'text'");
    assert_refused(
        scene.try_update("Sale", json!("K-1"), json!({"Day": "Monday"})),
        "no primary key",
    );

    scene.set_profile("tables.Sale = { key = 'Album', columns.Day = 'text' }");
    scene.at_origin("INSERT INTO Sale VALUES ('K-1', NULL)");
    scene.sync();
    scene.approve(&scene.update("Sale", json!("K-1"), json!({"Day": "Monday"})));
    scene.at_origin("INSERT INTO Sale VALUES ('K-1', NULL)");
    assert_eq!(scene.apply().applied, 0);
    scene.sync();
    assert_eq!(scene.states(), [State::Conflict]);
    assert_refused(
        scene.try_update("Sale", json!("K-1"), json!({"Day": "Friday"})),
        "Several rows",
    );
}

#[test]
fn an_edit_to_the_identity_itself_lands_with_those_beside_it() {
    let scene = Scene::shop();
    scene.approve(&scene.update("Artist", json!(1), json!({"Name": "Kettles"})));
    scene.approve(&scene.update("Artist", json!("1"), json!({"Country": "IE"})));
    scene.publish();
    assert_eq!(scene.states(), [State::Landed; 2]);
    assert_eq!(scene.select("SELECT Name, Country FROM Artist"), ["Kettles|IE"]);
}
