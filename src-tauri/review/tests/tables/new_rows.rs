//! A new row, from its proposal to the origin.

use alpha_base::settings::ReviewMode;
use alpha_review::State::*;
use alpha_review::{Attention, FindingCode, Matching, Seen, Verdict};
use serde_json::json;

use crate::scene::{REJECT, Scene, reviewer};
use crate::shop::assert_refused;

const ARTISTS: &str = "SELECT Id, Name, Country FROM Artist WHERE Id > 1";

fn with_artist() -> (Scene, alpha_review::Proposed) {
    let scene = Scene::shop();
    let artist = scene.add("Artist", json!({"Name": "Mangle", "Country": "UK"}));
    (scene, artist)
}

#[test]
fn the_origin_chooses_an_integer_key_and_the_edits_follow_it() {
    let (scene, artist) = with_artist();
    assert_eq!(artist.key, artist.edits[0].uid.into());
    let decided = scene.decide(Verdict::Approve, artist.edits[1].id);
    assert_eq!(scene.states(), [Approved; 2]);
    assert!(decided.warnings[0].contains("cannot be reverted"), "{:?}", decided.warnings);

    scene.at_origin("INSERT INTO Artist (Id, Name) VALUES (40, 'Another')");
    let script = scene.script();
    assert_eq!(scene.run_in_shell(&script), "");
    assert_eq!(scene.run_in_shell(&script), "", "a second run finds it done");
    assert_eq!(scene.select(ARTISTS), ["40|Another|", "41|Mangle|UK"]);

    assert_eq!(scene.sync().landed, 2);
    assert_eq!(scene.edit(artist.edits[0].id).key, 41.into());
    assert_eq!(scene.update("Artist", json!(artist.key), json!({"Country": "IE"})).key, 41.into());
    assert_refused(scene.try_decide(Verdict::Undo, artist.edits[0].id), "cannot be reverted");
}

#[test]
fn it_needs_its_required_cells_and_something_to_be_known_by() {
    let scene = Scene::shop();
    assert_refused(
        scene.try_add("Album", json!({"Code": "K-2", "Title": "Steam"})),
        "Artist: is missing",
    );
    assert_refused(scene.try_add("Stock", json!({"Shop": " ", "Album": "K-1"})), "Shop");
    assert_refused(
        scene.try_add("Stock", json!({"Shop": "York", "Album": "K-1"})),
        "Shop York and Album K-1",
    );
    assert_refused(
        scene.try_add("Artist", json!({"Name": "The Kettles"})),
        "has this artist already",
    );

    scene.set_profile("[tables.Artist]\nnew_rows = true\ncolumns = { Name = 'text' }");
    assert_refused(
        scene.try_add("Artist", json!({"Name": "Mangle"})),
        "a value that identifies it, in Id",
    );
    scene.set_profile("[tables.Artist]\ncolumns = { Name = 'text' }");
    assert_refused(scene.try_add("Artist", json!({"Id": 2, "Name": "Mangle"})), "cannot be added");
    assert_eq!(scene.states(), []);
}

#[test]
fn lookups_show_it_and_further_values_join_it_until_it_is_decided() {
    let (scene, artist) = with_artist();
    assert!(scene.add("Artist", json!({"Name": "Mangle", "Country": "UK"})).edits.is_empty());
    scene.update("Artist", json!(artist.key), json!({"Country": "IE"}));
    let found = scene.look_up("Artist", Matching::Equals { column: "Country", value: "IE" });
    assert_eq!(Vec::from_iter(found.iter().map(|row| row.cells["Name"].to_string())), ["Mangle"]);

    scene.approve(&artist);
    let late = scene.update("Artist", json!(artist.key), json!({"Country": "FR"}));
    assert_eq!(scene.states(), [Approved, Superseded, Approved, Proposed]);
    assert_refused(
        scene.try_decide(Verdict::Approve, late.edits[0].id),
        "must first reach the database",
    );
    scene.publish();
    assert_eq!(scene.select(ARTISTS), ["2|Mangle|IE"]);
    scene.approve(&late);
    scene.publish();
    assert_eq!(scene.select(ARTISTS), ["2|Mangle|FR"]);
}

#[test]
fn keeping_ours_edits_a_colleagues_row_and_adds_none() {
    let (scene, artist) = with_artist();
    let id = scene.approve(&artist);
    scene.at_origin("INSERT INTO Artist VALUES (7, 'Mangle', 'DE', NULL)");
    assert_eq!(scene.apply().skipped.len(), 2);
    scene.sync();
    assert_eq!(scene.attention(id), Some(Attention::RowExists));
    assert_eq!(scene.edit(artist.edits[1].id).at_origin, "DE".into());

    scene.decide(Verdict::Approve, id);
    assert_eq!(scene.states(), [Landed, Approved]);
    assert!(!scene.script().contains("INSERT INTO \"Artist\""));
    scene.publish();
    assert_eq!(scene.select(ARTISTS), ["7|Mangle|UK"]);
}

#[test]
fn what_cannot_be_added_can_only_be_rejected() {
    for (change, why) in [
        (
            "INSERT INTO Artist (Name, Country) VALUES ('Mangle', 'UK'), ('Mangle', 'UK')",
            Attention::SeveralRows,
        ),
        ("ALTER TABLE Artist DROP COLUMN Country", Attention::TableChanged),
        ("DROP TABLE Stock; DROP TABLE Album; DROP TABLE Artist", Attention::TableChanged),
    ] {
        let (scene, artist) = with_artist();
        let id = scene.approve(&artist);
        scene.at_origin(change);
        scene.sync();
        assert_eq!((scene.attention(id), scene.script()), (Some(why), String::new()), "{change}");
        assert_refused(scene.try_decide(Verdict::Approve, id), "cannot be added");
        scene.decide(REJECT, id);
        assert_eq!(scene.states(), [Rejected; 2]);
    }
}

#[test]
fn it_never_displaces_a_row_that_has_one_of_its_unique_values() {
    let scene = Scene::with_profile(
        "CREATE TABLE Till (Name TEXT PRIMARY KEY, Serial TEXT UNIQUE ON CONFLICT REPLACE)",
        "[tables.Till]\nnew_rows = true\ncolumns = { Serial = 'text' }",
    );
    let id = scene.approve(&scene.add("Till", json!({"Name": "Front", "Serial": "S1"})));
    scene.at_origin("INSERT INTO Till VALUES ('Back', 'S1')");
    assert_eq!(scene.apply().applied, 0);
    scene.sync();
    assert_eq!(scene.attention(id), Some(Attention::ValueTaken));
    assert_eq!(scene.select("SELECT * FROM Till"), ["Back|S1"]);
}

#[test]
fn it_may_refer_to_another_new_row_which_is_then_added_first() {
    let scene = Scene::shop();
    let album = scene.add("Album", json!({"Code": "K-2", "Artist": 1, "Title": "Steam"}));
    let stock = scene.add("Stock", json!({"Shop": "York", "Album": "K-2", "Copies": "4"}));
    assert_eq!(scene.edit(stock.edits[1].id).findings[0].code, FindingCode::RefersToNewRow);
    scene.approve(&stock);
    scene.approve(&album);
    scene.run_in_shell(&format!("PRAGMA foreign_keys = ON;\n{}", scene.script()));
    assert_eq!(
        scene.select(
            "SELECT Title, Price, Copies FROM Stock JOIN Album ON Code = Album WHERE Code = 'K-2'"
        ),
        ["Steam|9.5|4"]
    );
    assert_eq!(scene.sync().landed, 6);
}

#[test]
fn a_person_can_correct_its_key_and_take_that_back() {
    let scene = Scene::shop();
    let code =
        scene.add("Album", json!({"Code": "K-2", "Artist": 1, "Title": "Steam"})).edits[0].id;
    let seen = |id| Seen { id, revision: None };
    let decisions = scene.review.decisions();
    let taken = decisions.correct(&reviewer(), seen(code), Some("K-1".into())).unwrap();
    assert_eq!(scene.attention(taken[0].id), Some(Attention::RowExists));
    scene.decide(REJECT, taken[0].id);

    let code =
        scene.add("Album", json!({"Code": "K-3", "Artist": 1, "Title": "Steam"})).edits[0].id;
    let made = decisions.correct(&reviewer(), seen(code), Some("K-4".into())).unwrap();
    decisions.undo_correction(&reviewer(), code, &[seen(made[0].id)]).unwrap();
    scene.decide(Verdict::Approve, code);
    scene.publish();
    assert_eq!(scene.select("SELECT Code, Title FROM Album"), ["K-1|Boiling", "K-3|Steam"]);
}

#[test]
fn it_is_never_approved_automatically_and_a_repeat_recalls_its_rejection() {
    let mut scene = Scene::shop();
    scene.reopen(|settings| settings.review = ReviewMode::Auto);
    let first = scene.add("Artist", json!({"Name": "Mangle"})).edits[0].id;
    scene.decide(Verdict::Reject { reason: Some("They split up".into()) }, first);
    assert_eq!(
        scene.look_up("Artist", Matching::Equals { column: "Name", value: "Mangle" }).len(),
        0
    );

    let again = scene.add("Artist", json!({"Name": "Mangle"}));
    assert!(again.warnings[0].contains("They split up"), "{:?}", again.warnings);
    assert_eq!(scene.states(), [Rejected, Proposed]);
}
