//! A team's host: the sample origin, with the team record in a folder beside it.

use std::fs;
use std::path::PathBuf;

use rusqlite::Connection;

use crate::{Home, Sshd};

pub struct Host {
    /// The origin is that of this home, which is in no team.
    pub sample: Home,
    pub sshd: Sshd,
}

impl Host {
    #[expect(clippy::new_without_default, reason = "it creates folders")]
    pub fn new() -> Self {
        let host = Self { sample: Home::demo_without_proposals(), sshd: Sshd::start() };
        fs::create_dir(host.folder()).expect("the record's folder");
        host
    }

    pub fn folder(&self) -> PathBuf {
        self.sample.path().join("team")
    }

    pub fn record(&self) -> PathBuf {
        self.folder().join("team.db")
    }

    /// A home whose settings name both files. It has neither synced nor joined.
    pub fn colleague(&self, name: &str) -> Home {
        let home = Home::new();
        home.set("REVIEWER", name).set("PUBLISH", "on");
        home.set("DB_ORIGIN", self.sample.origin()).set("TEAM_RECORD", self.record());
        home
    }

    /// The same, through `sshd` and the stock `sqlite3` and `sqlite3_rsync`.
    pub fn colleague_over_ssh(&self, name: &str) -> Home {
        let home = self.colleague(name);
        self.sshd.serve(&home, self.sample.origin());
        // Naming the shell saves the login that would look for it beside `sqlite3_rsync`.
        home.set("REMOTE_SQLITE3", "sqlite3");
        home.set("TEAM_RECORD", format!("{}:{}", Sshd::HOST, self.record().display()));
        home
    }

    pub fn open_record(&self) -> Connection {
        Connection::open(self.record()).expect("open the record")
    }

    /// The ID and the kind of each entry, in the record's order.
    pub fn entries(&self) -> Vec<(String, String)> {
        let record = self.open_record();
        let mut select =
            record.prepare("SELECT id, kind FROM entries ORDER BY place").expect("its table");
        select.query_map([], |row| row.try_into()).and_then(Iterator::collect).expect("its entries")
    }
}
