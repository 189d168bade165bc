//! What an assistant learns of the team.

use alpha_app::{Addressed, Cancel, Consent, Rules, Selection, Verdict, Wanted};
use serde_json::{Value, json};

use crate::scene::{Scene, VWCE, assert_has, each};

/// Jo has created the record beside the sample's origin, and Sam has joined it.
fn jo_and_sam() -> [Scene; 2] {
    let mut homes = [Scene::sample(), Scene::new()];
    let paths = [homes[0].origin(), homes[0].file("team.db")];
    let [origin, record] = paths.map(|path| Some(path.display().to_string()));
    for (home, name) in homes.iter_mut().zip(["Jo", "Sam"]) {
        home.reopen(|settings| {
            (settings.sync.origin, settings.team_record) = (origin.clone(), record.clone());
            settings.reviewer = Some(name.into());
        });
        home.sync();
    }
    let ([jo, sam], cancel) = (&homes, &Cancel::default());
    jo.desk.review().team().create(&jo.person(), Rules::default(), cancel).unwrap();
    sam.desk.review().team().join(&sam.person(), cancel).unwrap();
    homes
}

impl Scene {
    fn reject_and_tell(&self, reason: &str) {
        self.decide(Verdict::Reject { reason: Some(reason.into()) });
        self.desk.review().team().sync(&Cancel::default()).unwrap();
    }
}

#[test]
fn an_assistant_is_kept_from_a_colleagues_work_and_from_a_value_that_they_rejected() {
    let [colleague, home] = jo_and_sam();
    let has_work_on_vwce = || {
        let work = home.call("list_work", json!({"table": "FundsDataSets", "group": "Vanguard"}));
        each(&work["result"], "label").as_array().unwrap().contains(&"VWCE".into())
    };
    assert!(has_work_on_vwce());
    colleague.propose(VWCE, json!({"IndexName": "Theirs"}));
    colleague.propose(9, json!({"IndexName": "Wrong"}));
    colleague.reject_and_tell("Misread");
    home.call("sync_db", json!({}));
    assert!(!has_work_on_vwce());

    let warnings = |fund, index| home.propose(fund, json!({"IndexName": index}))["warnings"].take();
    assert_has(&warnings(VWCE, "Ours"), "Jo has an open edit for this cell: “Theirs”");
    assert_has(&warnings(9, "Wrong"), "Jo rejected this value before: “Misread”");
    assert_eq!(warnings(9, "Right"), json!([]));
}

#[test]
fn a_colleagues_decision_and_reason_reach_the_senders_assistant() {
    let ([sender, senior], cancel) = (jo_and_sam(), &Cancel::default());
    let news = || {
        sender.call("sync_db", json!({}));
        let edit = sender.call("list_edits", json!({}))["result"][0].take();
        Value::from_iter(["state", "holder", "decided_by", "reason"].map(|key| edit[key].clone()))
    };
    sender.propose(VWCE, json!({"IndexName": "A guess"}));
    let [ours, theirs] = [&sender, &senior].map(|home| home.desk.review().team());
    ours.offer(&sender.person(), &Selection::All, &Addressed::default(), cancel).unwrap();
    theirs.take(&senior.person(), &Wanted::All, &Consent::default(), cancel).unwrap();
    assert_eq!(news(), json!(["proposed", "Sam", null, null]));
    senior.reject_and_tell("Misread");
    assert_eq!(news(), json!(["rejected", null, "Sam", "Misread"]));
}
