//! Claiming edits: taking an offer, recalling one's own, or taking over from a colleague.

use alpha_record::EntryId;
use alpha_replica::Cancel;
use serde::Serialize;

use super::{Claim, Consent, HandOver, Message, Team, TeamError};
use crate::edit::Edit;
use crate::import::take_in;
use crate::ledger::{Action, ActionName, Change, TeamEdit};
use crate::words::excerpt;
use crate::{EditId, EditUid, EditView, Person, Result, State, SyncRequest, Via};

#[derive(Debug, Clone)]
pub enum Wanted {
    /// All that colleagues have offered to this person, or to anyone.
    All,
    /// Each is a hand-over's ID, or the number or the unique ID of one of its edits.
    Named(Vec<String>),
}

#[derive(Debug, Default, Serialize, specta::Type)]
pub struct Taken {
    /// They are now this home's to decide.
    pub edits: Vec<EditView>,
    /// Names each row whose edits were not taken, and why.
    pub left: Vec<String>,
    pub warnings: Vec<String>,
}

impl Team<'_> {
    /// An edit is the taker's only once the claim has been read back, so this needs the record.
    pub fn take(
        self,
        by: &Person,
        wanted: &Wanted,
        consent: &Consent,
        cancel: &Cancel,
    ) -> Result<Taken> {
        self.write_as(by, ActionName::Take, |_, _| Ok(()))?;
        let mut taken = Taken { warnings: self.sync(cancel)?.warnings, ..Taken::default() };
        let chosen = choose(self.hand_overs()?, wanted, consent)?;
        let mut claims = self.claim(by, &chosen, consent)?;
        if claims.iter().any(Result::is_err) {
            // The replica may be older than the offer.
            if let Err(error) = self.review.syncing().sync(SyncRequest::default(), &|_| {}, cancel)
            {
                taken.warnings.push(format!("Your copy could not be synced: {error}"));
            }
            for (claim, hand_over) in
                claims.iter_mut().zip(&chosen).filter(|(claim, _)| claim.is_err())
            {
                *claim = self.claim(by, std::slice::from_ref(hand_over), consent)?.remove(0);
            }
        }
        taken.warnings.extend(self.sync(cancel)?.warnings);

        let mut ids = Vec::new();
        for (claim, hand_over) in claims.into_iter().zip(&chosen) {
            let outcome = self.review.read_ledger(|ledger| {
                let won = claim
                    .as_ref()
                    .map_or(Ok(Vec::new()), |claim| ledger.team_edits_under(claim))?;
                let now = ledger.team_edit(hand_over.edits[0].uid)?;
                ids.extend(won.iter().filter_map(|edit| edit.local));
                Ok(claim.err().or_else(|| why_not(&won, now)))
            })?;
            taken
                .left
                .extend(outcome.map(|why| format!("{}: {why}", excerpt(&hand_over.names.label))));
        }
        Ok(Taken { edits: self.review.edits().with_ids_once_read(&ids)?, ..taken })
    }

    /// Claims only what this home could open, and says why not for the rest.
    fn claim(
        self,
        by: &Person,
        chosen: &[HandOver],
        consent: &Consent,
    ) -> Result<Vec<Result<EntryId, String>>> {
        self.write_as(by, ActionName::Take, |change, _| {
            let mut claims = Vec::new();
            for HandOver { id, .. } in chosen {
                let mut unit = change.team_edits_under(id)?;
                unit.retain(|edit| edit.state.is_open() && edit.local.is_none());
                let trial = match unit.first().and_then(|edit| edit.offer.as_ref()) {
                    Some(offer) => change
                        .try_out(|change| self.open_offer(change, offer, &Vec::from_iter(&unit)))?,
                    None => Ok(Vec::new()),
                };
                let (act, replaces) = (change.action.as_decision(), id.clone());
                let claim =
                    Message::Claim(Claim { act, replaces, even_if_sent: consent.even_if_sent });
                claims.push(match trial {
                    Ok(_) => Ok(change.tell(&claim)?),
                    Err(fault) => Err(fault),
                });
            }
            Ok(claims)
        })
    }

    /// Makes this home's own copies of `unit`, which are edits of that offer. They pass the rules
    /// here, all or none. Returns the state of each that needed no copy, or else the fault.
    pub(super) fn open_offer(
        self,
        change: &mut Change,
        offer: &EntryId,
        unit: &[&TeamEdit],
    ) -> Result<Result<Vec<(EditUid, State)>, String>> {
        let Some((_, Message::Offer(mut sent))) = change.message(offer)? else {
            return Ok(Err("its offer cannot be read".into()));
        };
        // A new row is known by all of its cells.
        sent.edits.retain(|edit| {
            edit.new_row || unit.iter().any(|wanted| Some(wanted.cell.uid) == edit.uid)
        });
        let earlier = change.action.clone();
        let opened = change.attempt(|change| {
            change.continue_as(super::receiving());
            give_way(change, unit)?;
            let reason = Some(format!("Sent by {}", excerpt(&sent.act.by)));
            change.continue_as(Action {
                reason,
                ..Action::new(ActionName::Take, &earlier.actor, Via::Sync)
            });
            take_in(self.review, change, &sent.act.by, &sent.edits)
        })?;
        change.continue_as(earlier);
        if let Err(fault) = opened {
            return Ok(Err(fault));
        }
        let mut uncopied = Vec::new();
        for edit in unit {
            match change.team_edit(edit.cell.uid)?.and_then(|edit| edit.local) {
                Some(id) => {
                    let mut row = change.row_with(id)?;
                    change.update(&mut row, |row| row.hold(id))?;
                    self.want_documents(change, Some(offer), id)?;
                }
                // The origin has that value, or an edit here that is approved.
                None => uncopied.push((edit.cell.uid, State::Superseded)),
            }
        }
        Ok(Ok(uncopied))
    }

    pub(super) fn want_documents(
        self,
        change: &Change,
        offer: Option<&EntryId>,
        edit: EditId,
    ) -> Result<()> {
        match offer.map(|offer| change.message(offer)).transpose()?.flatten() {
            Some((_, Message::Offer(offer))) => {
                offer.documents.iter().try_for_each(|one| change.want_download(edit, one))
            }
            _ => Ok(()),
        }
    }
}

fn choose(mut all: Vec<HandOver>, wanted: &Wanted, consent: &Consent) -> Result<Vec<HandOver>> {
    let Wanted::Named(names) = wanted else {
        all.retain(|hand_over| {
            hand_over.is_for_me && (consent.even_if_sent || !hand_over.may_land)
        });
        return Ok(all);
    };
    if let Some(unknown) =
        names.iter().find(|name| !all.iter().any(|hand_over| hand_over.is_named(name)))
    {
        return Err(TeamError::UnknownHandOver(excerpt(unknown)).into());
    }
    all.retain(|hand_over| names.iter().any(|name| hand_over.is_named(name)));
    for hand_over in &all {
        let what = format!("An edit to {}", excerpt(&hand_over.names.label));
        if let Some(holder) = hand_over.taken_from().filter(|_| !consent.take_over) {
            return Err(TeamError::Held { what, holder: excerpt(holder) }.into());
        }
        if hand_over.may_land && !consent.even_if_sent {
            return Err(TeamError::MayStillLand { what, holder: excerpt(&hand_over.holder) }.into());
        }
    }
    Ok(all)
}

/// Withdraws this home's own proposals of the same value. Otherwise the colleague's edit would count
/// as a repeat and be dropped, although its sender is waiting for a decision on it.
fn give_way(change: &mut Change, unit: &[&TeamEdit]) -> Result<()> {
    for TeamEdit { row, cell, .. } in unit.iter().filter(|edit| !edit.row.is_new) {
        for mut own in change.rows_known_as(&row.table, &row.key)? {
            let is_twin = |edit: &&Edit| {
                edit.state == State::Proposed && !edit.is_away() && edit.after.same_as(&cell.after)
            };
            for id in Vec::from_iter(own.cell(&cell.column).filter(is_twin).map(|edit| edit.id)) {
                change.update(&mut own, |own| own.withdraw(id))?;
            }
        }
    }
    Ok(())
}

fn why_not(won: &[TeamEdit], now: Option<TeamEdit>) -> Option<String> {
    match now {
        _ if won.iter().any(|edit| edit.local.is_some()) => None,
        _ if !won.is_empty() => {
            Some("the database has those values already, or they are approved here".into())
        }
        Some(edit) if edit.sending.is_some() => {
            Some(format!("{} has begun to publish it", excerpt(&edit.holder_name)))
        }
        Some(edit) if edit.state.is_open() => {
            Some(format!("{} took it first", excerpt(&edit.holder_name)))
        }
        _ => Some("someone has decided it in the meantime".into()),
    }
}
