use std::fs;
use std::path::PathBuf;

use alpha_tests::Home;
use serde_json::{Value, json};

use super::{WritePath, sound_copy};
use crate::request::Request;

pub(crate) struct Proposing(Home);
pub(crate) struct Deciding(Home);
pub(crate) struct Publishing(Home);
/// Saving a copy of the database, with the approved edits, over the one before.
pub(crate) struct Copying(Home);

impl Proposing {
    pub(crate) fn new() -> Self {
        Self(Home::demo_without_proposals())
    }
}

impl WritePath for Proposing {
    fn home(&self) -> &Home {
        &self.0
    }

    fn prepare(&mut self, turn: u32) -> Request {
        proposal(&self.0, turn)
    }

    fn check(&mut self, turn: u32, request: &Request, acknowledged: bool) {
        require_all_or_none(&states(&self.0, turn), "proposed", &[], acknowledged);
        request.calmly(&self.0);
        assert_eq!(states(&self.0, turn), ["proposed"; 2]);
        assert_eq!(self.0.edits().len() as u32, 2 * turn);
    }
}

impl Deciding {
    pub(crate) fn new() -> Self {
        Self(Home::demo_without_proposals())
    }
}

impl WritePath for Deciding {
    fn home(&self) -> &Home {
        &self.0
    }

    fn prepare(&mut self, turn: u32) -> Request {
        proposal(&self.0, turn).calmly(&self.0);
        approval(&self.0)
    }

    fn check(&mut self, turn: u32, request: &Request, acknowledged: bool) {
        let found = states(&self.0, turn);
        require_all_or_none(&found, "approved", &["proposed"; 2], acknowledged);
        require_derived_files_to_agree(&self.0);
        if found[0] == "proposed" {
            request.calmly(&self.0);
            assert_eq!(states(&self.0, turn), ["approved"; 2]);
            require_derived_files_to_agree(&self.0);
        }
    }
}

impl Publishing {
    pub(crate) fn new() -> Self {
        let home = Home::demo_without_proposals();
        home.set("PUBLISH", "on").at_origin(
            "CREATE TABLE Writes (value);
             CREATE TRIGGER a AFTER UPDATE OF IndexName ON FundsDataSets BEGIN INSERT INTO Writes VALUES (new.IndexName); END;
             CREATE TRIGGER b AFTER UPDATE OF FundName ON FundsDataSets BEGIN INSERT INTO Writes VALUES (new.FundName); END",
        );
        Self(home)
    }

    fn writes(&self) -> u32 {
        sound_copy(&self.0, &self.0.origin())
            .query_one("SELECT count(*) FROM Writes", [], |row| row.get(0))
            .unwrap()
    }
}

impl WritePath for Publishing {
    fn home(&self) -> &Home {
        &self.0
    }

    fn prepare(&mut self, turn: u32) -> Request {
        proposal(&self.0, turn).calmly(&self.0);
        approval(&self.0).calmly(&self.0);
        Request::command(self.0.command(["publish"]))
    }

    fn check(&mut self, turn: u32, request: &Request, acknowledged: bool) {
        let writes = self.writes();
        assert!(writes == 2 * turn || (writes == 2 * turn - 2 && !acknowledged), "{writes} writes");
        sound_copy(&self.0, &self.0.replica());
        require_all_or_none(&states(&self.0, turn), "landed", &["approved"; 2], acknowledged);
        require_derived_files_to_agree(&self.0);

        request.calmly(&self.0);
        // Nothing is sent twice unasked, so edits that set out and never arrived go back to a person.
        if self.0.edits().iter().any(|edit| edit["attention"]["code"] == "not_applied") {
            assert_eq!(self.writes(), 2 * turn - 2);
            approval(&self.0).calmly(&self.0);
            request.calmly(&self.0);
        }
        assert_eq!(states(&self.0, turn), ["landed"; 2]);
        assert_eq!(self.writes(), 2 * turn);
    }
}

impl Copying {
    pub(crate) fn new() -> Self {
        Self(Home::demo_without_proposals())
    }

    fn file(&self) -> PathBuf {
        self.0.user_folder().join("Upload.db")
    }

    fn holds(&self, turn: u32) -> bool {
        let sql = "SELECT count(*) FROM FundsDataSets WHERE IndexName = ?1 AND FundName = ?1";
        let copy = sound_copy(&self.0, &self.file());
        copy.query_one(sql, [value(turn)], |row| row.get(0)).unwrap()
    }
}

impl WritePath for Copying {
    fn home(&self) -> &Home {
        &self.0
    }

    fn prepare(&mut self, turn: u32) -> Request {
        proposal(&self.0, turn).calmly(&self.0);
        approval(&self.0).calmly(&self.0);
        let mut copy = self.0.command(["pending", "copy", "--to"]);
        copy.arg(self.file());
        Request::command(copy)
    }

    fn check(&mut self, turn: u32, request: &Request, acknowledged: bool) {
        assert!(self.holds(turn) || (self.holds(turn - 1) && !acknowledged));
        request.calmly(&self.0);
        assert!(self.holds(turn));
    }
}

/// Two edits, which arrive, are approved and land together.
fn proposal(home: &Home, turn: u32) -> Request {
    let fields = json!({"IndexName": value(turn), "FundName": value(turn)});
    Request::tool(home, "update_fund", json!({"fund_id": 1 + turn % 60, "fields": fields}))
}

fn approval(home: &Home) -> Request {
    Request::command(home.command(["review", "approve", "--all", "--reviewer", "R"]))
}

fn value(turn: u32) -> String {
    format!("Turn {turn}.")
}

fn states(home: &Home, turn: u32) -> Vec<String> {
    let ledger = sound_copy(home, &home.path().join("Global.db.review.db"));
    let mut select = ledger.prepare("SELECT state FROM edits WHERE after = ?").unwrap();
    select.query_map([value(turn)], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

#[track_caller]
fn require_all_or_none(found: &[String], done: &str, before: &[&str], acknowledged: bool) {
    assert!(found == [done; 2] || (found == before && !acknowledged), "{found:?}");
}

/// After one use of the ledger, which is when they are put right.
#[track_caller]
fn require_derived_files_to_agree(home: &Home) {
    let edits = home.edits();
    let read = |suffix| {
        fs::read_to_string(home.path().join(format!("Global.db.{suffix}"))).unwrap_or_default()
    };
    let (script, audit) = (read("pending.sql"), read("audit.jsonl"));
    for edit in &edits {
        let is_scripted = script.contains(&format!(
            "SET \"{}\" = '{}'",
            edit["column"].as_str().unwrap(),
            edit["after"].as_str().unwrap()
        ));
        assert_eq!(is_scripted, edit["state"] == "approved", "{edit}\n{script}");
    }
    let logged = audit.lines().flat_map(|line| {
        serde_json::from_str::<Value>(line).unwrap()["edits"].as_array().unwrap().clone()
    });
    let sql = "SELECT json_group_array(edit ORDER BY action, edit) FROM revisions
               WHERE state = 'approved' AND previous_state = 'proposed'";
    let ledger = sound_copy(home, &home.path().join("Global.db.review.db"));
    assert_eq!(Ok(Value::from_iter(logged)), ledger.query_one(sql, [], |row| row.get(0)));
}
