//! One table with each kind of key, for the seeded histories.

use serde_json::{Value as Json, json};

use crate::scene::Scene;

pub(crate) const TABLE: &str = "Item";

pub(crate) struct Shape {
    pub name: &'static str,
    key: &'static [&'static str],
    /// What follows the table's columns.
    ending: &'static str,
}

pub(crate) static SHAPES: [Shape; 5] = [
    Shape { name: "an integer key", key: &["Bay"], ending: ", PRIMARY KEY (Bay AUTOINCREMENT))" },
    Shape { name: "a text key", key: &["Code"], ending: ", PRIMARY KEY (Code COLLATE NOCASE))" },
    Shape { name: "a composite key", key: &["Code", "Bay"], ending: ", PRIMARY KEY (Code, Bay))" },
    Shape {
        name: "a table without rowids",
        key: &["Bay", "Code"],
        ending: ", PRIMARY KEY (Bay, Code) ON CONFLICT REPLACE) WITHOUT ROWID",
    },
    Shape { name: "a key with no index", key: &["Code", "Bay"], ending: ")" },
];

/// `cargo xtask slow edits` asks for more of them.
pub(crate) fn histories() -> u64 {
    std::env::var("ALPHA_TEST_HISTORIES").map_or(20, |count| count.parse().unwrap())
}

impl Shape {
    /// It has the row whose barcode is "ours", and neighbours that share as much of its key as they can.
    pub(crate) fn scene(&self) -> Scene {
        let sql = format!(
            "CREATE TABLE {TABLE} (Code TEXT, Bay INTEGER, Barcode TEXT, Title TEXT, Notes TEXT{};
             INSERT INTO {TABLE} (Code, Bay, Barcode) VALUES ('it''s', 1, 'ours');
             INSERT OR IGNORE INTO {TABLE} (Code, Bay, Barcode)
             VALUES ('it''s', 2, 'next bay'), ('its', 1, 'next code');",
            self.ending
        );
        let profile = format!(
            "[tables.{TABLE}]\nkey = {:?}\nidentity = 'Barcode'\nnew_rows = true\n\
             columns = {{ Code = 'text', Bay = 'integer', Title = 'text', Notes = 'notes' }}",
            self.key
        );
        Scene::with_profile(&sql, &profile)
    }

    pub(crate) fn key(&self, code: &str, bay: i64) -> Json {
        let cells = json!({"Code": code, "Bay": bay});
        if let [only] = self.key { cells[only].clone() } else { cells }
    }

    pub(crate) fn assigns_keys(&self) -> bool {
        self.key == ["Bay"]
    }
}
