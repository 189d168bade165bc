//! The write paths, and what must hold however a write ends.

mod config;
mod documents;
mod edits;
mod prices;
mod run;
mod sync;
mod team;

use std::fs;
use std::path::{Path, PathBuf};

use alpha_tests::Home;
pub(crate) use config::Config;
pub(crate) use documents::Saving;
pub(crate) use edits::{Copying, Deciding, Proposing, Publishing};
pub(crate) use prices::ImportingPrices;
pub(crate) use run::Executing;
use rusqlite::Connection;
pub(crate) use sync::Syncing;
pub(crate) use team::{CreatingTeam, HandingOver, Step};

use crate::request::Request;

pub(crate) trait WritePath {
    fn home(&self) -> &Home;

    /// Where it writes.
    fn folder(&self) -> PathBuf {
        self.home().path().into()
    }

    /// Gives it something new to write. Turns count from 1.
    fn prepare(&mut self, turn: u32) -> Request;

    /// Checks what was left, makes the request again as its user would, and checks that too.
    fn check(&mut self, turn: u32, request: &Request, acknowledged: bool);
}

/// Opens a copy that has passed its integrity check, so that recovering the file is left to the product.
#[track_caller]
fn sound_copy(home: &Home, database: &Path) -> Connection {
    let copy = home.working_folder().join("copy.db");
    for suffix in ["", "-wal", "-shm", "-journal"] {
        let [from, to] = [database, &copy].map(|file| format!("{}{suffix}", file.display()));
        let _ = fs::remove_file(&to);
        if Path::new(&from).exists() {
            fs::copy(from, to).unwrap();
        }
    }
    let db = Connection::open(copy).unwrap();
    assert_eq!(db.query_row("PRAGMA integrity_check", [], |row| row.get(0)), Ok("ok".to_owned()));
    db
}
