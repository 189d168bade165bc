//! Drafting a table's profile, and saving a person's choices.

use alpha_base::Problem;
use alpha_review::{RuleName, TableChoices};
use serde_json::{json, to_value};

use crate::scene::{Scene, reviewer};
use crate::shop::assert_refused;

const MUSIC_SHOP: &str = include_str!("../../../../tests/fixtures/music-shop.sql");

impl Scene {
    /// The draft, with these columns ticked.
    fn choices(&self, table: &str, ticked: &[&str]) -> TableChoices {
        let mut choices = self.review.table_settings().form(table).unwrap().choices;
        choices.columns.iter_mut().for_each(|one| one.editable |= ticked.contains(&&*one.name));
        choices
    }

    fn save(&self, choices: &TableChoices) -> Result<(), Problem> {
        let settings = self.review.table_settings();
        Ok(settings.save(&reviewer(), choices, &settings.list()?.version)?)
    }

    fn drafted_rules(&self, table: &str) -> String {
        let columns = self.choices(table, &[]).columns.into_iter().map(|column| {
            let format = column.rule.format.map(|format| format!(" {format}"));
            format!("{}{}", column.rule.name, format.unwrap_or_default())
        });
        Vec::from_iter(columns).join(", ")
    }

    fn profile_text(&self) -> String {
        std::fs::read_to_string(&self.review.settings().profile).unwrap()
    }
}

#[test]
fn rules_are_drafted_from_the_schema_and_the_values() {
    let scene = Scene::with_profile(MUSIC_SHOP, "");
    assert_eq!(scene.drafted_rules("Artist"), "integer, text, text, url, notes");
    assert_eq!(
        scene.drafted_rules("Album"),
        "integer, text, reference, date %Y-%m-%d, vocabulary, number, flag, text"
    );
    assert_eq!(scene.drafted_rules("Stock"), "reference, reference, integer, text, date %d/%m/%Y");

    let rows = scene.choices("Album", &[]).rows;
    assert_eq!((rows.identity, &*rows.noun), (vec!["Title".into(), "ArtistId".into()], "album"));
    assert_eq!(scene.choices("Stock", &[]).rows.key, ["Shop", "AlbumId"]);
}

#[test]
fn identifiers_are_told_by_their_check_digits_and_choices_by_their_constraint() {
    let scene = Scene::with_profile(
        "CREATE TABLE Bond (Id INTEGER PRIMARY KEY, Code, IsinSource, Zip TEXT, Lei,
                            Kind TEXT CHECK (Kind IN ('fixed', 'it''s floating')));
         INSERT INTO Bond VALUES (1, 'IE00BK5BQT80', 'a web page', '01234', NULL, 'fixed'),
                                 (2, 'US0378331005', 'a letter', '99501', NULL, 'fixed');",
        "",
    );
    assert_eq!(scene.drafted_rules("Bond"), "integer, isin, text, text, lei, choice");
    assert_eq!(scene.choices("Bond", &[]).columns[5].rule.values, ["fixed", "it's floating"]);
}

#[test]
fn the_list_says_why_a_table_cannot_be_edited() {
    let scene = Scene::with_profile(MUSIC_SHOP, "[tables.Gone]\ncolumns = { Name = 'text' }");
    scene.save(&scene.choices("Stock", &["Copies"])).unwrap();
    let tables = scene.review.table_settings().list().unwrap().tables;
    let states = tables.iter().map(|table| {
        format!("{} {}", table.name, to_value(&table.state).unwrap()["kind"].as_str().unwrap())
    });
    assert_eq!(
        Vec::from_iter(states).join(", "),
        "Album off, Artist off, Catalogue impossible, Gone missing, Shop off, Stock on, Track off, \
         Visit no_key"
    );
}

#[test]
fn saved_choices_count_at_once_and_only_for_what_is_ticked() {
    let scene = Scene::with_profile(MUSIC_SHOP, "");
    let key = json!({"Shop": "DUB", "AlbumId": 1});
    let mut choices = scene.choices("Stock", &["Copies", "Counted"]);
    (choices.rows.new_rows, choices.columns[2].rule.min) = (true, " 0".into());
    scene.save(&choices).unwrap();

    scene.update("Stock", key.clone(), json!({"Copies": 11, "Counted": "01/12/2025"}));
    assert_refused(scene.try_update("Stock", key.clone(), json!({"Copies": -1})), "at least 0");
    assert_refused(scene.try_update("Stock", key, json!({"Shelf": "B1"})), "Shelf");
    let unknown_shop = json!({"Shop": "ZZZ", "AlbumId": 1, "Copies": 1});
    assert_refused(scene.try_add("Stock", unknown_shop), "Shop");

    let saved = scene.profile_text();
    scene.save(&scene.choices("Stock", &[])).unwrap();
    assert_eq!(scene.profile_text(), saved, "saving what is shown changes nothing");
}

#[test]
fn a_person_must_settle_what_the_values_leave_open() {
    let scene = Scene::with_profile(MUSIC_SHOP, "");
    assert_refused(scene.save(&scene.choices("Shop", &["Opened"])), "day or the month");
    assert_refused(scene.save(&scene.choices("Shop", &[])), "Tick at least one");
    assert_refused(scene.save(&scene.choices("Track", &["Minutes"])), "cannot be edited");

    let mut visits = scene.choices("Visit", &["Visitors"]);
    assert_refused(scene.save(&visits), "tell one row from another");
    visits.rows.key = vec!["Day".into()];
    assert_refused(scene.save(&visits), "cannot be the key");
    visits.rows.key.push("Shop".into());
    scene.save(&visits).unwrap();
    scene.update("Visit", json!({"Shop": "DUB", "Day": "2025-11-14"}), json!({"Visitors": 213}));
}

#[test]
fn a_rule_that_present_values_break_is_saved_with_a_warning() {
    let scene = Scene::with_profile(MUSIC_SHOP, "");
    let mut choices = scene.choices("Stock", &["Shelf"]);
    choices.columns[3].rule.name = RuleName::Integer;
    let concerns = scene.review.table_settings().check(&choices).unwrap();
    assert_eq!(Vec::from_iter(concerns.iter().map(|one| one.stops_saving)), [false]);
    assert!(concerns[0].message.contains("“A1”"), "{concerns:?}");
}

#[test]
fn what_was_written_by_hand_stays_and_a_colleagues_change_is_not_overwritten() {
    let by_hand = "# Ours\r\n\r\n[tables.Artist]\r\nessentials = ['Country'] # to chase\r\n\r\n\
                   [tables.Artist.columns]\r\nName = { rule = 'pattern', pattern = '.+' }\r\n";
    let scene = Scene::with_profile(MUSIC_SHOP, by_hand);
    let (settings, choices) = (scene.review.table_settings(), scene.choices("Artist", &["Notes"]));
    let seen = settings.list().unwrap().version;
    settings.save(&reviewer(), &choices, &seen).unwrap();
    assert_eq!(scene.profile_text(), format!("{by_hand}Notes = \"notes\"\r\n"));

    let late = settings.turn_off(&reviewer(), "Artist", &seen);
    assert_eq!(Problem::from(late.unwrap_err()).code, alpha_base::ProblemCode::Stale);
}
