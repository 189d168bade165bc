//! An origin and the home that syncs from it.

use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};

use alpha_tests::{Home, Output, Sshd, programs};
use rusqlite::Connection;
use rusqlite::types::FromSql;
use serde_json::Value;

/// Each row fills one page of 4 kB, so rewriting a row changes exactly one page.
pub(crate) fn rows(count: u32) -> String {
    format!(
        "CREATE TABLE IF NOT EXISTS Items (id INTEGER PRIMARY KEY, body BLOB);
         WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {count})
         INSERT INTO Items (body) SELECT randomblob(3000) FROM n;"
    )
}

pub(crate) fn rewrite(condition: &str) -> String {
    format!("UPDATE Items SET body = randomblob(3000) WHERE {condition};")
}

pub(crate) struct Pair {
    pub home: Home,
    pub origin: PathBuf,
    sshd: Option<Sshd>,
}

impl Pair {
    pub(crate) fn local() -> Self {
        Self::new(None)
    }

    pub(crate) fn remote() -> Self {
        Self::new(Some(Sshd::start()))
    }

    fn new(sshd: Option<Sshd>) -> Self {
        let mut pair = Self { home: Home::new(), origin: PathBuf::new(), sshd };
        pair.use_origin("Global.db");
        pair
    }

    /// Points the home at another file in the origin's folder.
    pub(crate) fn use_origin(&mut self, name: &str) {
        self.origin = self.home.user_folder().join(name);
        match &self.sshd {
            Some(sshd) => sshd.serve(&self.home, &self.origin),
            None => drop(self.home.set("DB_ORIGIN", &self.origin)),
        }
    }

    pub(crate) fn sshd(&self) -> &Sshd {
        self.sshd.as_ref().expect("a remote pair")
    }

    /// Puts a shell script in the place of the origin's program. `$STOCK` is the real one.
    pub(crate) fn origin_program(&self, script: &str) {
        let script = format!("STOCK='{}'\n{script}", programs::stock_rsync().display());
        self.home.set("REMOTE_EXE", self.sshd().script("origin-program", &script));
    }

    /// Fills the origin, in WAL mode, and syncs once.
    pub(crate) fn synced(self, count: u32) -> Self {
        self.write(&format!("PRAGMA journal_mode = WAL; {}", rows(count)));
        self.sync(&[]);
        self
    }

    /// Runs SQL on the origin.
    pub(crate) fn write(&self, sql: &str) {
        let origin = Connection::open(&self.origin).unwrap();
        origin.execute_batch(&format!("PRAGMA synchronous = OFF; {sql}")).unwrap();
    }

    pub(crate) fn origin_pages(&self) -> u64 {
        ask::<u32>(&self.origin, "PRAGMA page_count").into()
    }

    pub(crate) fn run(&self, flags: &[&str]) -> Output {
        Output::of(self.home.command(["sync", "--json"]).args(flags))
    }

    pub(crate) fn start(&self) -> Child {
        let mut sync = self.home.command(["sync", "--json"]);
        sync.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    /// Syncs, checks that the replica is then a copy, and gives the report.
    #[track_caller]
    pub(crate) fn sync(&self, flags: &[&str]) -> Value {
        let report = self.run(flags).ok().json();
        self.assert_copy();
        report
    }

    /// Syncs, and gives the number of pages that changed.
    #[track_caller]
    pub(crate) fn pages_synced(&self) -> u64 {
        let report = self.sync(&[]);
        assert_eq!(report["warnings"], Value::Array(vec![]));
        report["pages_updated"].as_u64().unwrap()
    }

    /// Checks that a sync fails with `code` and changes nothing, and gives its message and hint.
    #[track_caller]
    pub(crate) fn fails(&self, code: &str) -> String {
        let before = fs::read(self.home.replica()).ok();
        let text = failure(&self.run(&[]), code);
        assert!(fs::read(self.home.replica()).ok() == before, "the replica changed");
        self.assert_no_litter();
        text
    }

    /// The replica has the origin's bytes, but for the header fields that are its own.
    #[track_caller]
    pub(crate) fn assert_copy(&self) {
        let open = |path: &Path| BufReader::with_capacity(1 << 20, File::open(path).unwrap());
        let replica = self.home.replica();
        let length = self.origin.metadata().unwrap().len();
        assert_eq!(replica.metadata().unwrap().len(), length, "the replica's size");
        let (mut origin, mut replica) = (open(&self.origin), open(&replica));
        let (mut expected, mut found) = ([0; 512], [0; 512]);
        for offset in (0..length).step_by(512) {
            origin.read_exact(&mut expected).unwrap();
            replica.read_exact(&mut found).unwrap();
            if offset == 0 {
                expected[18..20].fill(2);
                for counters in [24..28, 92..100] {
                    expected[counters.clone()].copy_from_slice(&found[counters]);
                }
            }
            assert!(expected == found, "the replica differs near byte {offset}");
        }
        self.assert_no_litter();
    }

    #[track_caller]
    pub(crate) fn assert_no_litter(&self) {
        for part in [".incoming", ".copying", ".tmp", "-journal"] {
            assert_eq!(self.files_named(part), [""; 0].map(PathBuf::from));
        }
    }

    /// The files in the home whose names contain `part`.
    pub(crate) fn files_named(&self, part: &str) -> Vec<PathBuf> {
        let files = fs::read_dir(self.home.path()).unwrap().map(Result::unwrap);
        let named = files.filter(|file| file.file_name().to_string_lossy().contains(part));
        named.map(|file| file.path()).collect()
    }

    pub(crate) fn beside_replica(&self, suffix: &str) -> PathBuf {
        self.home.path().join(format!("Global.db{suffix}"))
    }

    pub(crate) fn status(&self) -> Value {
        self.home.run(["status", "--json"]).ok().json()
    }
}

/// The one value that a query gives.
pub(crate) fn ask<T: FromSql>(database: &Path, sql: &str) -> T {
    Connection::open(database).unwrap().query_row(sql, [], |row| row.get(0)).unwrap()
}

/// Checks that a command failed with `code`, and gives its message and hint.
#[track_caller]
pub(crate) fn failure(output: &Output, code: &str) -> String {
    let error = &output.json()["error"];
    assert_eq!((output.code, error["code"].as_str()), (1, Some(code)), "{output:#?}");
    format!("{}\n{}", error["message"].as_str().unwrap(), error["hint"].as_str().unwrap())
}

#[track_caller]
pub(crate) fn assert_mentions(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "{part:?} is not in {text:?}");
}
