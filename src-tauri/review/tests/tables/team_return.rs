//! A home that leaves its team, and later joins it again.

use alpha_base::ProblemCode;
use alpha_replica::Cancel;
use alpha_review::State::{Landed, Proposed, Rejected};
use alpha_review::{Consent, Rules, Verdict};
use serde_json::json;

use crate::scene::{REJECT, Scene};
use crate::team::team_of;

impl Scene {
    fn leave(&self) {
        self.review.team().leave(&self.person(), &Cancel::default()).unwrap();
    }

    /// Returns the warnings.
    fn join(&self) -> Vec<String> {
        self.review.team().join(&self.person(), &Cancel::default()).unwrap().warnings
    }

    fn colleagues(&self) -> Vec<String> {
        self.review.team().details().unwrap().colleagues
    }
}

#[test]
fn it_still_holds_what_it_had_taken_and_is_not_its_own_colleague() {
    let [sender, holder] = team_of(Rules::default());
    sender.propose_country("IE");
    sender.send_all();
    let id = holder.take_all().edits[0].id;
    holder.leave();

    assert_eq!(holder.join(), [""; 0]);
    assert_eq!(holder.colleagues(), ["Reviewer 0"]);
    assert_eq!((holder.edit(id).state, holder.edit(id).holder), (Proposed, None));
    holder.decide(Verdict::Approve, id);
    assert_eq!(holder.publish_approved(), 1);
}

#[test]
fn what_was_settled_before_it_left_gives_no_warning_and_no_second_batch() {
    let [home, colleague] = team_of(Rules::default());
    let rejected = home.propose_country("IE");
    home.send_all();
    colleague.decide(REJECT, colleague.take_all().edits[0].id);
    colleague.meet();
    home.meet();
    let published = home.update("Album", json!("K-1"), json!({"Title": "Steaming"})).edits[0].id;
    home.decide(Verdict::Approve, published);
    assert_eq!(home.publish_approved(), 1);
    home.leave();

    assert_eq!(home.join(), [""; 0]);
    colleague.meet();
    assert_eq!([rejected, published].map(|id| home.edit(id).state), [Rejected, Landed]);
    assert_eq!(home.edit(published).holder, None);
    let batches = |home: &Scene| home.review.batches().list(9).unwrap().len();
    assert_eq!([&home, &colleague].map(batches), [1, 1]);
}

#[test]
fn a_rejection_that_was_overridden_stays_so_whoever_returns() {
    for returning in [0, 1] {
        let homes = team_of::<3>(Rules::default());
        let [sender, holder, third] = &homes;
        sender.propose_country("IE");
        sender.send_all();
        holder.decide(REJECT, holder.take_all().edits[0].id);
        [holder, sender, third].into_iter().for_each(Scene::meet);
        let consent = Consent { override_reason: Some("It moved".into()), ..Consent::default() };
        third.decide_with(Verdict::Approve, third.propose_country("IE"), &consent).unwrap();
        third.meet();

        homes[returning].leave();
        assert_eq!(homes[returning].join(), [""; 0]);
        third.meet();
        assert_eq!(third.publish_approved(), 1);
    }
}

#[test]
fn a_rejection_that_the_team_has_not_heard_of_binds_it_after_the_return() {
    for is_before_leaving in [true, false] {
        let [home, colleague] = team_of(Rules::default());
        let id = home.propose_country("IE");
        home.meet();
        let (record, hidden) = (home.file("record"), home.file("hidden"));
        std::fs::rename(&record, &hidden).unwrap();
        if is_before_leaving {
            home.decide(REJECT, id);
            home.leave();
        } else {
            home.leave();
            home.decide(REJECT, id);
        }
        std::fs::rename(&hidden, &record).unwrap();

        assert_eq!(home.join(), [""; 0]);
        colleague.meet();
        let twin = colleague.propose_country("IE");
        assert_eq!(
            colleague.decide_with(Verdict::Approve, twin, &Consent::default()),
            Err(ProblemCode::RejectionStands)
        );
    }
}

#[test]
fn what_it_had_offered_is_still_on_offer_and_the_history_is_unchanged() {
    let [home, colleague] = team_of(Rules::default());
    let id = home.propose_country("IE");
    home.send_all();
    let events = || {
        colleague.meet();
        colleague.review.history().page("", 0, 9).unwrap().total
    };
    let before = (events(), home.edit(id).holder);
    home.leave();

    assert_eq!(home.join(), [""; 0]);
    assert_eq!((events(), home.edit(id).holder), before);
    assert_eq!(home.edit(id).state, Proposed);
}

#[test]
fn of_two_copies_that_join_again_only_the_first_holds_its_edits() {
    let [sender, original] = team_of(Rules::default());
    sender.propose_country("IE");
    sender.send_all();
    let id = original.take_all().edits[0].id;
    original.leave();
    let copy = original.copy();

    original.join();
    copy.join();
    original.meet();
    assert_eq!(original.edit(id).holder, None);
    assert_eq!(copy.edit(id).holder.as_deref(), Some("Reviewer 1"));
}

#[test]
fn it_brings_nothing_of_another_teams_when_it_comes_back() {
    let ([first, mut home], [other]) = (team_of(Rules::default()), team_of(Rules::default()));
    other.propose_country("IE");
    other.meet();
    for team in [&other, &first] {
        home.reopen(|own| own.team_record.clone_from(&team.review.settings().team_record));
        home.meet();
    }
    first.meet();
    assert_eq!(first.review.history().page("", 0, 9).unwrap().total, 0);
}

#[test]
fn an_approval_that_a_new_rule_withdraws_is_named_in_words() {
    let [mut home] = team_of(Rules::default());
    let record = home.review.settings().team_record.clone();
    let strict = Rules { second_approver: true };
    home.review.team().set_rules(&home.person(), strict, &Cancel::default()).unwrap();
    home.leave();
    home.reopen(|own| own.team_record = None);
    home.decide(Verdict::Approve, home.propose_country("IE"));

    home.reopen(|own| own.team_record = record);
    let label = home.edit(alpha_review::EditId(1)).names.label;
    assert_eq!(
        home.join(),
        [format!(
            "The edit to the country of {label} is back in review. \
             Your team now requires a colleague to approve this."
        )]
    );
}
