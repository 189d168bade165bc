//! The team's profile changes, or has a mistake, while edits are on their way.

use alpha_review::State::Landed;
use serde_json::json;

use crate::scene::Scene;
use crate::shop::{PROFILE, assert_refused};

#[test]
fn changing_or_breaking_the_profile_strands_no_edit() {
    for later in ["", "tables.Album = { key = 'Title', columns.Price = 'number' }", "not TOML"] {
        let scene = Scene::shop();
        let edit = scene.update("Album", json!("K-1"), json!({"Title": "Boiled"}));
        let row = scene.add("Album", json!({"Code": "K-2", "Artist": 1, "Title": "Steam"}));
        scene.set_profile(later);
        scene.approve(&edit);
        scene.approve(&row);
        scene.publish();
        assert_eq!(scene.states(), [Landed; 4], "{later}");
        assert_eq!(scene.select("SELECT Code, Title FROM Album"), ["K-1|Boiled", "K-2|Steam"]);
    }
}

#[test]
fn a_cell_has_one_chain_of_edits_whichever_key_they_were_made_with() {
    let scene = Scene::shop();
    scene.approve(&scene.update("Album", json!("K-1"), json!({"Price": 10})));
    scene.set_profile("tables.Album = { key = 'Title', columns.Price = 'number' }");
    let second = scene.approve(&scene.update("Album", json!("Boiling"), json!({"Price": 11})));
    assert_eq!(json!(scene.edit(second).before), json!(10.0));
    scene.publish();
    assert_eq!(scene.states(), [Landed; 2]);
}

#[test]
fn a_mistake_stops_proposals_and_names_its_line() {
    let scene = Scene::shop();
    let propose = || scene.try_update("Artist", json!(1), json!({"Country": "IE"}));
    scene.set_profile(&PROFILE.replace("\"vocabulary\"", "\"words\""));
    assert_refused(propose(), "tables.toml has a mistake on line 9: Country");
    scene.set_profile(&PROFILE.replace("identity = \"Name\"", "identity = \"Nmae\""));
    assert_refused(propose(), "line 2: Artist has no column Nmae");

    scene.set_profile(&format!("\u{feff}{}", PROFILE.replace('\n', "\r\n")));
    assert_eq!(propose().unwrap().edits.len(), 1, "as Notepad saves it");
}
