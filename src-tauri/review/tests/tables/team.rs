//! Hand-overs, second approval and shared history, between homes on one origin.

use alpha_base::{Problem, ProblemCode};
use alpha_replica::Cancel;
use alpha_review::State::{Approved, Landed, Proposed, Rejected};
use alpha_review::{
    Addressed, Consent, EditId, FindingCode, Person, Rules, Seen, Selection, Taken, Verdict, Wanted,
};
use serde_json::json;

use crate::scene::Scene;

/// The first has created the record, and the others have joined it.
pub(crate) fn team_of<const N: usize>(rules: Rules) -> [Scene; N] {
    let mut homes: [Scene; N] = std::array::from_fn(|_| Scene::shop());
    let (origin, record) = (homes[0].file("origin.db"), homes[0].file("record/team.db"));
    std::fs::create_dir(homes[0].file("record")).unwrap();
    for (number, home) in homes.iter_mut().enumerate() {
        home.reopen(|settings| {
            settings.replica.set_file_name("shared.db");
            settings.sync.origin = Some(origin.display().to_string());
            settings.team_record = Some(record.display().to_string());
            settings.reviewer = Some(format!("Reviewer {number}"));
            settings.publish = true;
        });
        home.sync();
        let (team, cancel) = (home.review.team(), Cancel::default());
        if number == 0 {
            team.create(&home.person(), rules, &cancel)
        } else {
            team.join(&home.person(), &cancel)
        }
        .unwrap();
    }
    homes
}

impl Scene {
    pub(crate) fn person(&self) -> Person {
        Person::in_app(self.review.settings().reviewer.as_ref().unwrap()).unwrap()
    }

    pub(crate) fn meet(&self) {
        assert_eq!(self.review.team().sync(&Cancel::default()).unwrap().warnings, [""; 0]);
    }

    pub(crate) fn propose_country(&self, country: &str) -> EditId {
        self.update("Artist", json!(1), json!({"Country": country})).edits[0].id
    }

    pub(crate) fn send_all(&self) {
        let offered = self.review.team().offer(
            &self.person(),
            &Selection::All,
            &Addressed::default(),
            &Cancel::default(),
        );
        assert!(offered.unwrap().is_delivered);
    }

    pub(crate) fn take_all(&self) -> Taken {
        self.review
            .team()
            .take(&self.person(), &Wanted::All, &Consent::default(), &Cancel::default())
            .unwrap()
    }

    pub(crate) fn decide_with(
        &self,
        verdict: Verdict,
        id: EditId,
        consent: &Consent,
    ) -> Result<(), ProblemCode> {
        let which = Selection::Edits(vec![Seen { id, revision: None }]);
        let decided = self.review.decisions().decide_with(&self.person(), verdict, which, consent);
        decided.map(drop).map_err(|error| Problem::from(error).code)
    }

    pub(crate) fn publish_approved(&self) -> u32 {
        self.review
            .publishing()
            .publish(&self.person(), None, &|_| {}, &Cancel::default())
            .unwrap()
            .landed
    }
}

#[test]
fn a_second_approver_publishes_and_everyone_can_see_who_did_what() {
    let [junior, senior, third] = team_of(Rules { second_approver: true });
    let own = junior.propose_country("IE");
    assert_eq!(
        junior.decide_with(Verdict::Approve, own, &Consent::default()),
        Err(ProblemCode::SecondApproverNeeded)
    );
    junior.send_all();
    let counts = junior.review.edits().counts().unwrap();
    assert_eq!((counts.proposed, counts.offered), (0, 1));

    let taken = senior.take_all().edits.remove(0);
    assert_eq!((taken.uid, taken.proposer.as_deref()), (junior.edit(own).uid, Some("Reviewer 0")));
    assert_eq!(third.take_all().edits, []);
    senior.decide(Verdict::Approve, taken.id);
    assert_eq!(senior.publish_approved(), 1);

    junior.sync();
    junior.meet();
    assert_eq!(junior.edit(own).state, Landed);
    third.sync();
    third.meet();
    let events = third.review.history().of_table("", "Artist", None).unwrap();
    let done_by =
        |state| events.iter().rfind(|event| event.state == state).unwrap().person.clone().unwrap();
    assert_eq!([Proposed, Approved].map(done_by), ["Reviewer 0", "Reviewer 1"]);
    assert_eq!(events.iter().filter(|event| event.state == Landed).count(), 1);

    let publish = third.review.batches().list(1).unwrap()[0].id;
    assert_eq!(third.review.batches().revert(&third.person(), publish).unwrap().proposed, 1);
    assert_eq!(third.edit(EditId(1)).after, taken.before);
}

#[test]
fn an_edit_that_is_on_offer_is_not_sent_again() {
    let [home] = team_of(Rules::default());
    let which = Selection::Edits(vec![Seen { id: home.propose_country("IE"), revision: None }]);
    home.send_all();
    let again =
        home.review.team().offer(&home.person(), &which, &Addressed::default(), &Cancel::default());
    assert_eq!(
        again.unwrap_err().to_string(),
        "Edit 1 is already on offer, or with a colleague; nothing was sent"
    );
}

#[test]
fn a_rejection_and_its_reason_go_back_to_the_sender() {
    let [junior, senior] = team_of(Rules::default());
    let own = junior.propose_country("IE");
    junior.send_all();
    senior.decide(
        Verdict::Reject { reason: Some("They moved".into()) },
        senior.take_all().edits[0].id,
    );
    senior.meet();
    junior.meet();
    let edit = junior.edit(own);
    assert_eq!(
        (edit.state, edit.decision.unwrap().reason.as_deref()),
        (Rejected, Some("They moved"))
    );
}

#[test]
fn a_value_that_a_colleague_rejected_is_published_only_after_an_override() {
    let [junior, senior] = team_of(Rules::default());
    let own = junior.propose_country("IE");
    junior.decide(Verdict::Approve, own);
    senior.decide(Verdict::Reject { reason: None }, senior.propose_country("IE"));
    senior.meet();

    assert_eq!(junior.publish_approved(), 0);
    assert!(
        junior.edit(own).findings.iter().any(|finding| finding.code == FindingCode::RejectedBefore)
    );
    assert_eq!(
        junior.decide_with(Verdict::Approve, own, &Consent::default()),
        Err(ProblemCode::RejectionStands)
    );
    let consent =
        Consent { override_reason: Some("The label says so".into()), ..Consent::default() };
    junior.decide_with(Verdict::Approve, own, &consent).unwrap();
    assert_eq!(junior.publish_approved(), 1);
}

#[test]
fn a_colleagues_open_edit_is_warned_of_and_its_row_is_no_work() {
    let [first, second] = team_of(Rules::default());
    first.propose_country("IE");
    first.meet();
    second.meet();
    assert_eq!(second.review.work().list("Artist", None, &[], 0, 10).unwrap().with_colleagues, 1);
    let findings = second.edit(second.propose_country("FR")).findings;
    assert!(findings.iter().any(|finding| finding.code == FindingCode::OpenWithColleague));
}

#[test]
fn a_new_row_is_handed_over_whole() {
    let [junior, senior] = team_of(Rules { second_approver: true });
    junior.add("Artist", json!({"Name": "Mangle", "Country": "UK"}));
    junior.send_all();
    senior.decide(Verdict::Approve, senior.take_all().edits[0].id);
    assert_eq!(senior.publish_approved(), 2);
    junior.sync();
    junior.meet();
    assert_eq!(junior.states(), [Landed; 2]);
}

#[test]
fn of_eight_homes_that_claim_at_once_one_wins() {
    let homes: [Scene; 9] = team_of(Rules::default());
    homes[0].propose_country("IE");
    homes[0].send_all();
    let won: usize = std::thread::scope(|scope| {
        let claims = Vec::from_iter(
            homes[1..].iter().map(|home| scope.spawn(|| home.take_all().edits.len())),
        );
        claims.into_iter().map(|claim| claim.join().unwrap()).sum()
    });
    assert_eq!(won, 1);
}

#[test]
fn only_a_change_that_no_edit_explains_is_shown_as_from_outside() {
    let [junior, senior] = team_of(Rules::default());
    let outside = |home: &Scene, search| {
        let events = home.review.history().of_any_table(search, None).unwrap();
        let unexplained = events.into_iter().filter(|event| event.uid.is_none());
        Vec::from_iter(unexplained.map(|event| format!("{} to {}", event.before, event.after)))
    };
    for country in ["Ireland", "France"] {
        junior.sync();
        junior.propose_country(country);
        junior.send_all();
        senior.decide(Verdict::Approve, senior.take_all().edits[0].id);
        assert_eq!(senior.publish_approved(), 1);
        // The news is ahead of this replica.
        junior.meet();
        assert_eq!(outside(&junior, ""), [""; 0]);
    }
    assert_eq!(outside(&senior, "UK Ireland"), [""; 0]);

    junior.at_origin("UPDATE Artist SET Country = 'Peru'");
    junior.sync();
    assert_eq!(outside(&junior, ""), ["France to Peru"]);
}

#[test]
fn a_conflict_in_an_edit_that_is_with_a_colleague_is_not_the_senders() {
    let [junior] = team_of(Rules::default());
    junior.propose_country("IE");
    junior.send_all();
    junior.update("Album", json!("K-1"), json!({"Title": "Steaming"}));
    junior.at_origin("UPDATE Artist SET Country = 'Peru'; UPDATE Album SET Title = 'Cold'");
    assert_eq!(junior.sync().conflicts, 1);
}

#[test]
fn creating_a_lost_record_again_keeps_its_teams_rule_and_profile() {
    let [first, second] = team_of(Rules { second_approver: true });
    second.set_profile(&crate::shop::PROFILE.replace("max = 100", "max = 50"));
    std::fs::remove_file(first.file("record/team.db")).unwrap();
    second.review.team().create(&second.person(), Rules::default(), &Cancel::default()).unwrap();
    first.meet();
    assert!(first.review.team().status().unwrap().unwrap().rules.second_approver);
    assert!(first.review.team().profile_offer().unwrap().is_none());
}

#[test]
fn a_home_that_leaves_and_joins_again_does_not_double_the_history() {
    let ([junior, senior], cancel) = (team_of(Rules::default()), &Cancel::default());
    junior.propose_country("IE");
    junior.send_all();
    senior.decide(Verdict::Approve, senior.take_all().edits[0].id);
    senior.publish_approved();
    let history = |home: &Scene| {
        let events = home.review.history().page("", 0, 99).unwrap().events;
        Vec::from_iter(events.into_iter().map(|event| (event.what, event.by)))
    };
    let before = history(&senior);
    senior.review.team().leave(&senior.person(), cancel).unwrap();
    senior.review.team().join(&senior.person(), cancel).unwrap();
    junior.meet();
    assert_eq!([&history(&junior), &history(&senior)], [&before; 2]);
}
