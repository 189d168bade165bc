use std::fs;
use std::path::PathBuf;

use alpha_tests::{Home, Host, VWCE};
use serde_json::json;

use super::{WritePath, sound_copy};
use crate::request::Request;

/// Each turn takes two edits and their document from one home to the origin, through another home.
pub(crate) struct HandingOver {
    /// The one that meets the fault.
    step: Step,
    host: Host,
    sender: Home,
    taker: Home,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Step {
    Send,
    /// What was sent offline reaches the record. The fault is on the record's disk.
    Deliver,
    Take,
    Approve,
    Publish,
}

/// Each turn has a new home and a new record.
pub(crate) struct CreatingTeam(Home);

const STEPS: [Step; 4] = [Step::Send, Step::Take, Step::Approve, Step::Publish];

impl HandingOver {
    pub(crate) fn at(step: Step) -> Self {
        let host = Host::new();
        host.sample.at_origin(
            "CREATE TABLE Writes (value);
             CREATE TRIGGER a AFTER UPDATE OF FundUrl ON FundsDataSets BEGIN INSERT INTO Writes VALUES (1); END;
             CREATE TRIGGER b AFTER UPDATE OF FundFactSheetUrl ON FundsDataSets BEGIN INSERT INTO Writes VALUES (1); END",
        );
        let [sender, taker] = ["Jo", "Sam"].map(|name| host.colleague(name));
        sender.run(["team", "init", "--second-approver"]).ok();
        for home in [&sender, &taker] {
            home.run(["sync"]).ok();
        }
        Self { step, host, sender, taker }
    }

    fn request(&self, step: Step) -> (&Home, Request) {
        let (home, line) = match step {
            Step::Send => (&self.sender, "review send --all"),
            Step::Deliver => (&self.sender, "team sync"),
            Step::Take => (&self.taker, "review take --all"),
            Step::Approve => (&self.taker, "review approve --all --reviewer Sam"),
            Step::Publish => (&self.taker, "publish"),
        };
        (home, Request::command(home.command(line.split(' '))))
    }

    fn calmly(&self, step: Step) {
        let (home, request) = self.request(step);
        request.calmly(home);
    }

    /// The state and the custody that this turn's edits have in a home, which must be the same for both.
    #[track_caller]
    fn standing(home: &Home, turn: u32) -> String {
        let ledger = sound_copy(home, &home.path().join("Global.db.review.db"));
        let mut select =
            ledger.prepare("SELECT state || ', ' || custody FROM edits WHERE after = ?").unwrap();
        let found: Vec<String> = select
            .query_map([value(turn)], |row| row.get(0))
            .unwrap()
            .map(Result::unwrap)
            .collect();
        match &found[..] {
            [] => "absent".into(),
            [first, second] if first == second => first.clone(),
            _ => panic!("{found:?}"),
        }
    }

    fn count(&self, database: PathBuf, rows: &str) -> u32 {
        let sql = format!("SELECT count(*) FROM {rows}");
        sound_copy(self.home(), &database).query_one(&sql, [], |row| row.get(0)).unwrap()
    }
}

impl WritePath for HandingOver {
    fn home(&self) -> &Home {
        self.request(self.step).0
    }

    fn folder(&self) -> PathBuf {
        if self.step == Step::Deliver { self.host.folder() } else { self.home().path().into() }
    }

    fn prepare(&mut self, turn: u32) -> Request {
        self.sender.write(&document(turn), value(turn).repeat(500));
        let fields = json!({"FundUrl": value(turn), "FundFactSheetUrl": value(turn)});
        let update = json!({"fund_id": VWCE, "fields": fields, "sources": [value(turn)]});
        self.sender.sidecar().call("update_fund", update);
        if self.step == Step::Deliver {
            let away = self.host.folder().with_file_name("away");
            fs::rename(self.host.folder(), &away).unwrap();
            self.calmly(Step::Send);
            fs::rename(away, self.host.folder()).unwrap();
        } else {
            STEPS.into_iter().filter(|&step| step < self.step).for_each(|step| self.calmly(step));
        }
        self.request(self.step).1
    }

    fn check(&mut self, turn: u32, _: &Request, acknowledged: bool) {
        let offers = || self.count(self.host.record(), "entries WHERE kind = 'offer'");
        let writes = || self.count(self.host.sample.origin(), "Writes");
        let standing = Self::standing(self.home(), turn);
        let is_done = match self.step {
            Step::Send | Step::Deliver => standing == "proposed, away" && offers() == turn,
            Step::Take => standing == "proposed, shared",
            Step::Approve => standing == "approved, shared",
            Step::Publish => standing.starts_with("landed") && writes() == 2 * turn,
        };
        assert!(is_done || !acknowledged, "{standing}");

        // Edits that are offered already need only a sync.
        self.calmly(if standing == "proposed, away" { Step::Deliver } else { self.step });
        // Nothing is sent twice unasked, so edits that set out and never arrived go back to a person.
        if self.step == Step::Publish && Self::standing(&self.taker, turn).starts_with("proposed") {
            assert_eq!(writes(), 2 * turn - 2);
            self.calmly(Step::Approve);
            self.calmly(Step::Publish);
        }
        STEPS.into_iter().filter(|&step| step > self.step).for_each(|step| self.calmly(step));

        // Only the record can tell the sender, whose replica is still the old one.
        self.calmly(Step::Deliver);
        assert_eq!(Self::standing(&self.sender, turn), "landed, away");
        assert_eq!((offers(), writes()), (turn, 2 * turn));
        let told = r#"entries WHERE body ->> '$.edits[1].what' = 'Landed'"#;
        assert_eq!(self.count(self.host.record(), told), turn);
        let fetched = fs::read_to_string(self.taker.working_folder().join(document(turn)));
        assert!(fetched.unwrap() == value(turn).repeat(500));
        self.sender.run(["sync"]).ok();
    }
}

impl CreatingTeam {
    pub(crate) fn new() -> Self {
        Self(Home::new())
    }
}

impl WritePath for CreatingTeam {
    fn home(&self) -> &Home {
        &self.0
    }

    fn prepare(&mut self, _: u32) -> Request {
        self.0 = Home::with_origin("CREATE TABLE t (a)");
        Request::command(self.0.command(["team", "init", "--second-approver"]))
    }

    fn check(&mut self, _: u32, request: &Request, acknowledged: bool) {
        if !acknowledged {
            let again = request.under(&self.0, &["env"]);
            if !again.acknowledged {
                alpha_tests::assert_has(&again.said, "alpha-mcp team join");
                self.0.run(["team", "join"]).ok();
            }
        }
        assert_eq!(self.0.status()["team"]["second_approver"], true);
        sound_copy(&self.0, &self.0.origin().with_extension("team.db"));
    }
}

/// As a source, it names the turn's document.
fn value(turn: u32) -> String {
    format!("https://example.com/{turn}.csv")
}

/// From a home's working folder.
fn document(turn: u32) -> String {
    format!("../home/Materials/Vanguard/VWCE/Materials/{turn}.csv")
}
