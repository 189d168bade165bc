//! The scene with a team's own profile, and an assistant that proposes by it.

use std::sync::LazyLock;

use alpha_base::Problem;
use alpha_replica::read::Value;
use alpha_review::profile::Profile;
use alpha_review::{EditId, Proposed, Proposer, Verdict};
use serde_json::{Value as Json, from_value, json};

use crate::scene::Scene;

const SCHEMA: &str = "
    CREATE TABLE Artist (Id INTEGER PRIMARY KEY, Name TEXT NOT NULL, Country TEXT, Bond TEXT);
    CREATE TABLE Album (
        Code TEXT PRIMARY KEY, Artist INTEGER NOT NULL REFERENCES Artist, Title TEXT NOT NULL,
        Released TEXT, Price REAL DEFAULT 9.5, Format TEXT, Isrc TEXT, Notes TEXT);
    CREATE TABLE Stock (
        Shop TEXT, Album TEXT REFERENCES Album, Copies INTEGER, Shelf TEXT,
        PRIMARY KEY (Shop, Album)) WITHOUT ROWID;
    CREATE TABLE Sale (Album, Day);
    INSERT INTO Artist VALUES (1, 'The Kettles', 'UK', NULL);
    INSERT INTO Album (Code, Artist, Title) VALUES ('K-1', 1, 'Boiling');
    INSERT INTO Stock VALUES ('Leeds', 'K-1', 3, NULL), ('York', 'K-1', 5, NULL);";

pub(crate) const PROFILE: &str = r#"
[tables.Artist]
identity = "Name"
label = "Name"
noun = "artist"
new_rows = true
[tables.Artist.columns]
Name = "text"
Country = "vocabulary"
Bond = "isin"

[tables.Album]
label = "Title"
new_rows = true
[tables.Album.columns]
Artist = "reference"
Title = "text"
Released = { rule = "date", format = "%d/%m/%Y", means = "inception" }
Price = { rule = "number", min = 0, max = 100 }
Format = { rule = "choice", values = ["CD", "Vinyl"], by = "person" }
Isrc = { rule = "pattern", pattern = "[A-Z]{2}[0-9]{4}" }
Notes = "notes"

[tables.Stock]
group = "Shop"
new_rows = true
[tables.Stock.columns]
Album = "reference"
Copies = { rule = "integer", min = 0 }
Shelf = "text"
"#;

impl Scene {
    pub(crate) fn shop() -> Self {
        Self::with_profile(SCHEMA, PROFILE)
    }

    pub(crate) fn with_profile(sql: &str, profile: &str) -> Self {
        static NONE: LazyLock<Profile> = LazyLock::new(Profile::default);
        let scene = Self::of(sql, || &NONE);
        scene.set_profile(profile);
        scene
    }

    pub(crate) fn set_profile(&self, text: &str) {
        std::fs::write(&self.review.settings().profile, text).unwrap();
    }

    pub(crate) fn try_update(
        &self,
        table: &str,
        key: Json,
        fields: Json,
    ) -> Result<Proposed, Problem> {
        let update = json!({"table": table, "key": key, "fields": fields, "sources": [], "append_notes": true});
        Ok(self.review.proposals(ASSISTANT).update_row(&from_value(update).unwrap())?)
    }

    #[track_caller]
    pub(crate) fn update(&self, table: &str, key: Json, fields: Json) -> Proposed {
        self.try_update(table, key, fields).unwrap()
    }

    pub(crate) fn try_add(&self, table: &str, fields: Json) -> Result<Proposed, Problem> {
        let row = json!({"table": table, "fields": fields, "sources": []});
        Ok(self.review.proposals(ASSISTANT).add_row(&from_value(row).unwrap())?)
    }

    #[track_caller]
    pub(crate) fn add(&self, table: &str, fields: Json) -> Proposed {
        self.try_add(table, fields).unwrap()
    }

    /// Returns the first of its edits.
    #[track_caller]
    pub(crate) fn approve(&self, proposed: &Proposed) -> EditId {
        self.decide(Verdict::Approve, proposed.edits[0].id);
        proposed.edits[0].id
    }

    pub(crate) fn publish(&self) {
        assert_eq!(self.apply().skipped, []);
        self.sync();
    }

    /// The origin's rows, each with a bar between its cells.
    pub(crate) fn select(&self, sql: &str) -> Vec<String> {
        let origin = self.origin();
        let mut query = origin.prepare(sql).unwrap();
        let width = query.column_count();
        let rows = query.query_map([], |row| {
            let cells = (0..width).map(|place| row.get::<_, Value>(place).unwrap().to_string());
            Ok(Vec::from_iter(cells).join("|"))
        });
        rows.unwrap().map(Result::unwrap).collect()
    }
}

const ASSISTANT: Proposer = Proposer::Assistant("A client");

#[track_caller]
pub(crate) fn assert_refused<T: std::fmt::Debug>(outcome: Result<T, Problem>, cause: &str) {
    let problem = outcome.unwrap_err();
    let said = format!("{} {:?}", problem.message, problem.hint);
    assert!(said.contains(cause), "{cause:?} is not in {said}");
}
