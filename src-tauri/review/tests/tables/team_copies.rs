//! A ledger that has been copied elsewhere, or put back from a backup.

use std::fs;

use alpha_base::ProblemCode;
use alpha_replica::Cancel;
use alpha_review::State::{Landed, Proposed, Rejected};
use alpha_review::{Consent, EditId, Rules, Verdict, Wanted};

use crate::scene::{REJECT, Scene};
use crate::team::team_of;

impl Scene {
    pub(crate) fn ledger(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.review.replica().beside(".review.db")).unwrap()
    }

    pub(crate) fn copy(&self) -> Self {
        let (mut copy, mut settings) = (Self::shop(), self.review.settings().clone());
        settings.replica = copy.file("copy.db");
        self.ledger().execute("VACUUM INTO ?", [copy.file("copy.db.review.db").to_str()]).unwrap();
        copy.reopen(|own| *own = settings);
        copy.sync();
        copy
    }

    fn hear(&self) -> Vec<String> {
        self.review.team().sync(&Cancel::default()).unwrap().warnings
    }

    fn take_over(&self, id: EditId) {
        let (wanted, consent) = (
            Wanted::Named(vec![id.to_string()]),
            Consent { take_over: true, ..Consent::default() },
        );
        let taken = self.review.team().take(&self.person(), &wanted, &consent, &Cancel::default());
        assert_eq!(taken.unwrap().left, [""; 0]);
    }
}

/// The home that has taken an edit, and its number there.
fn holder_of_an_edit() -> (Scene, Scene, EditId) {
    let [sender, holder] = team_of(Rules::default());
    sender.propose_country("IE");
    sender.send_all();
    let id = holder.take_all().edits[0].id;
    (sender, holder, id)
}

#[test]
fn a_copy_must_take_a_shared_edit_over_and_then_the_original_is_told() {
    let (_sender, original, id) = holder_of_an_edit();
    let copy = original.copy();
    copy.hear();
    assert_eq!(copy.edit(id).holder.as_deref(), Some("Reviewer 1"));
    assert!(copy.try_decide(Verdict::Approve, id).is_err());
    assert_eq!((original.hear(), original.edit(id).holder), (vec![], None));

    original.decide(Verdict::Approve, id);
    copy.take_over(id);
    assert_eq!(original.hear(), ["Reviewer 1 now holds 1 of the edits that you had."]);
    assert_eq!(original.edit(id).state, Proposed);
    copy.decide(Verdict::Approve, id);
    assert_eq!(copy.publish_approved(), 1);
}

#[test]
fn what_a_copy_rejects_before_it_knows_itself_binds_the_original() {
    let (_sender, original, id) = holder_of_an_edit();
    let copy = original.copy();
    copy.decide(REJECT, id);
    copy.hear();
    original.hear();
    assert_eq!((copy.edit(id).state, original.edit(id).holder), (Rejected, None));
    let refusal = original.try_decide(Verdict::Approve, id).unwrap_err();
    assert_eq!(refusal.code, ProblemCode::RejectionStands);
}

#[test]
fn a_ledger_from_a_backup_learns_what_it_had_published_since() {
    let (_sender, mut holder, id) = holder_of_an_edit();
    let backup = holder.file("backup.db");
    holder.ledger().execute("VACUUM INTO ?", [backup.to_str()]).unwrap();
    holder.decide(Verdict::Approve, id);
    assert_eq!(holder.publish_approved(), 1);
    holder.at_origin("UPDATE Artist SET Country = NULL");

    holder.reopen(|_| {});
    fs::rename(backup, holder.review.replica().beside(".review.db")).unwrap();
    assert_eq!(holder.edit(id).state, Proposed);
    holder.hear();
    assert_eq!(holder.edit(id).state, Landed);
}
