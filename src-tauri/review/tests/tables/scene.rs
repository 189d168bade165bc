//! A team in a temporary folder: an origin, a reviewer's home and a colleague. The tests of the
//! fund profile use it too.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use alpha_base::Problem;
use alpha_base::cancel::Limits;
use alpha_base::settings::{Environment, Locations, Settings};
use alpha_replica::Cancel;
use alpha_review::profile::Profile;
use alpha_review::*;
use rusqlite::Connection;
use tempfile::TempDir;

pub(crate) struct Scene {
    pub review: Review,
    built_in: fn() -> &'static Profile,
    folder: TempDir,
}

pub(crate) const REJECT: Verdict = Verdict::Reject { reason: None };

impl Scene {
    /// A home that has synced with the origin that `sql` makes.
    pub(crate) fn of(sql: &str, built_in: fn() -> &'static Profile) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let origin = folder.path().join("origin.db");
        Connection::open(&origin).unwrap().execute_batch(sql).unwrap();
        let mut settings =
            Settings::load(&Locations::home(folder.path()), &Environment::default()).unwrap();
        settings.sync.origin = Some(origin.display().to_string());
        let scene = Self { review: Review::new(settings, built_in), built_in, folder };
        scene.sync();
        scene
    }

    /// As after a restart, with these changes to the settings.
    pub(crate) fn reopen(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut settings = self.review.settings().clone();
        change(&mut settings);
        self.review = Review::new(settings, self.built_in);
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn origin(&self) -> Connection {
        let origin = Connection::open(self.file("origin.db")).unwrap();
        origin.pragma_update(None, "synchronous", "OFF").unwrap();
        origin
    }

    pub(crate) fn at_origin(&self, sql: &str) {
        self.origin().execute_batch(sql).unwrap();
    }

    pub(crate) fn look_up(&self, table: &str, matching: Matching) -> Vec<ShownRow> {
        let (lookup, mut rows) = (Lookup { table, matching, columns: &[], offset: 0 }, Vec::new());
        let limits = Limits::new(&Cancel::default(), Duration::MAX);
        let keep = |row| {
            rows.push(row);
            true
        };
        self.review.rows().look_up(&lookup, &limits, keep).unwrap();
        rows
    }

    #[track_caller]
    pub(crate) fn sync(&self) -> Synced {
        self.review.syncing().sync(SyncRequest::default(), &|_| {}, &Cancel::default()).unwrap()
    }

    pub(crate) fn try_decide(&self, verdict: Verdict, id: EditId) -> Result<Decided, Problem> {
        let seen = vec![Seen { id, revision: Some(self.edit(id).revision) }];
        Ok(self.review.decisions().decide(&reviewer(), verdict, Selection::Edits(seen))?)
    }

    #[track_caller]
    pub(crate) fn decide(&self, verdict: Verdict, id: EditId) -> Decided {
        self.try_decide(verdict, id).unwrap()
    }

    pub(crate) fn apply(&self) -> Applied {
        self.review.publishing().apply(&reviewer(), &self.file("origin.db")).unwrap()
    }

    pub(crate) fn edit(&self, id: EditId) -> EditView {
        self.review.edits().with_ids(&[id]).unwrap().remove(0)
    }

    pub(crate) fn states(&self) -> Vec<State> {
        self.review.edits().in_states(&[]).unwrap().iter().map(|edit| edit.state).collect()
    }

    pub(crate) fn attention(&self, id: EditId) -> Option<Attention> {
        self.edit(id).attention.map(|attention| attention.code)
    }

    pub(crate) fn script(&self) -> String {
        self.review.publishing().pending().unwrap().sql
    }

    /// Runs a script on the origin with the real shell, and returns the skipped edits that it lists.
    /// `ALPHA_TEST_SQLITE3` names another shell, to try an older release.
    #[track_caller]
    pub(crate) fn run_in_shell(&self, script: &str) -> String {
        fs::write(self.file("script.sql"), script).unwrap();
        let output =
            Command::new(std::env::var_os("ALPHA_TEST_SQLITE3").unwrap_or("sqlite3".into()))
                .args(["-bail", "-batch", "-init", "/dev/null"])
                .arg(self.file("origin.db"))
                .stdin(File::open(self.file("script.sql")).unwrap())
                .output()
                .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }
}

pub(crate) fn reviewer() -> Person {
    Person::on_command_line("A reviewer").unwrap()
}
