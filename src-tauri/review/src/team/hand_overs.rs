//! The edits that are on their way between colleagues, as a person sees them.

use alpha_record::EntryId;
use alpha_replica::read::Value;
use indexmap::IndexMap;
use jiff::Timestamp;
use serde::Serialize;

use super::{Message, Offer, Team};
use crate::edit::Edit;
use crate::ledger::{Membership, Reader, TeamEdit};
use crate::words::is_same_name;
use crate::{Decision, EditId, EditUid, EditView, Kind, Names, Result, RowRef, State};

/// Open edits of one row that are taken as one.
#[derive(Debug, Serialize, specta::Type)]
pub struct HandOver {
    /// It changes whenever they change hands.
    pub id: EntryId,
    #[serde(flatten)]
    pub row: RowRef,
    #[serde(flatten)]
    pub names: Names,
    pub is_new_row: bool,
    /// While they are offered, this is their sender.
    pub holder: String,
    pub is_offered: bool,
    /// This home offered them, or has claimed them and could not open them.
    pub is_own: bool,
    /// A colleague has offered them to this person, or to anyone.
    pub is_for_me: bool,
    /// They may be on their way to the origin.
    pub may_land: bool,
    pub sent_by: Option<String>,
    pub sent_at: Option<Timestamp>,
    pub to: Option<String>,
    pub note: Option<String>,
    pub documents: u32,
    /// Never empty.
    pub edits: Vec<HandedCell>,
}

#[derive(Debug, Serialize, specta::Type)]
pub struct HandedCell {
    pub uid: EditUid,
    /// Its number here, if this home has had it.
    pub id: Option<EditId>,
    pub column: String,
    /// For an append, `after` holds only the added lines.
    pub kind: Kind,
    pub before: Value,
    pub after: Value,
    pub state: State,
    pub sources: Vec<String>,
}

/// How an edit of this ledger stands with the team, if it has ever been offered.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, specta::Type)]
pub struct Handling {
    /// Its latest offer, with the sender's note as the reason.
    pub offer: Option<Decision>,
    /// The record does not have that offer yet.
    pub is_unsent: bool,
    pub is_taken: bool,
    /// What it is where it is held, and who decided that.
    pub state: State,
    pub decision: Option<Decision>,
    pub may_land: bool,
}

impl Team<'_> {
    /// Those that are offered, or that a colleague has taken. The oldest come first.
    pub fn hand_overs(self) -> Result<Vec<HandOver>> {
        self.review.read_ledger(|ledger| {
            let Some(member) = self.membership(ledger)? else { return Ok(Vec::new()) };
            let mut by_head = IndexMap::<_, Vec<_>>::new();
            for edit in ledger.handed_edits()? {
                let is_in_hand =
                    edit.holder == member.home && !edit.is_offered && edit.local.is_some();
                if let Some(head) = edit.head.clone().filter(|_| !is_in_hand) {
                    by_head.entry(head).or_default().push(edit);
                }
            }
            by_head
                .into_iter()
                .map(|(id, edits)| HandOver::of(ledger, &member, id, edits))
                .collect()
        })
    }

    /// This home's edits that colleagues have settled, the newest edits first.
    pub fn settled_by_colleagues(self, limit: u32) -> Result<Vec<EditView>> {
        let ids = self.review.read_ledger(|ledger| ledger.settled_away(limit))?;
        Ok(self.review.edits().with_ids(&ids)?.into_iter().rev().collect())
    }
}

impl HandOver {
    fn of(ledger: &Reader, member: &Membership, id: EntryId, edits: Vec<TeamEdit>) -> Result<Self> {
        let (first, offer) = (&edits[0], offer_of(ledger, &edits[0])?);
        let (is_own, to) =
            (first.holder == member.home, offer.as_ref().and_then(|offer| offer.to.clone()));
        let cell = |TeamEdit { cell, local, state, .. }: &TeamEdit| HandedCell {
            uid: cell.uid,
            id: *local,
            column: cell.column.clone(),
            kind: cell.kind,
            before: cell.before.clone(),
            after: cell.after.clone(),
            state: *state,
            sources: cell.sources.clone(),
        };
        Ok(Self {
            id,
            row: RowRef::new(&first.row.table, first.row.key.clone()),
            names: first.row.names.clone(),
            is_new_row: first.row.is_new,
            holder: first.holder_name.clone(),
            is_offered: first.is_offered,
            is_own,
            is_for_me: first.is_offered && !is_own && is_for(member, to.as_deref()),
            may_land: edits.iter().any(|edit| edit.sending.is_some()),
            sent_by: offer.as_ref().map(|offer| offer.act.by.clone()),
            sent_at: offer.as_ref().map(|offer| offer.act.at),
            documents: offer.as_ref().map_or(0, |offer| offer.documents.len() as u32),
            note: offer.and_then(|offer| offer.act.reason),
            edits: edits.iter().map(cell).collect(),
            to,
        })
    }

    pub(super) fn is_named(&self, name: &str) -> bool {
        let names = |edit: &HandedCell| {
            edit.uid.to_string() == name || edit.id.is_some_and(|id| id.to_string() == name)
        };
        self.id.to_string() == name || self.edits.iter().any(names)
    }

    /// The colleague who would lose them to this home's claim.
    pub(super) fn taken_from(&self) -> Option<&str> {
        let from = if self.is_offered { self.to.as_deref() } else { Some(&*self.holder) };
        from.filter(|_| !self.is_own && !self.is_for_me)
    }
}

impl Handling {
    /// With the name of whoever has it or is asked to take it, unless this home holds it.
    pub(crate) fn of(
        ledger: &Reader,
        edit: &Edit,
        unsent: &[(EntryId, Offer)],
    ) -> Result<(Option<String>, Self)> {
        let addressee = |offer: &Offer| offer.to.clone().unwrap_or_else(|| "the team".into());
        let mut unsent = unsent.iter().map(|(_, offer)| offer);
        let unsent = unsent.rfind(|offer| offer.edits.iter().any(|one| one.uid == Some(edit.uid)));
        let known = ledger.team_edit(edit.uid)?.filter(|_| unsent.is_none());
        let recorded = known.as_ref().map(|known| offer_of(ledger, known)).transpose()?.flatten();
        let offer = unsent.or(recorded.as_ref());
        let taker =
            known.as_ref().filter(|known| !known.is_offered).map(|known| known.holder_name.clone());
        let handling = Self {
            offer: offer.map(|offer| offer.act.clone()),
            is_unsent: unsent.is_some(),
            is_taken: taker.is_some(),
            state: known.as_ref().map_or(edit.state, |known| known.state),
            may_land: known.as_ref().is_some_and(|known| known.sending.is_some()),
            decision: known.and_then(|known| known.decision),
        };
        let holder = taker.or(offer.map(addressee)).unwrap_or_else(|| "a colleague".into());
        Ok((edit.is_away().then_some(holder), handling))
    }
}

pub(super) fn is_for(member: &Membership, to: Option<&str>) -> bool {
    to.is_none_or(|to| member.person.as_deref().is_some_and(|name| is_same_name(name, to)))
}

fn offer_of(ledger: &Reader, edit: &TeamEdit) -> Result<Option<Offer>> {
    Ok(match edit.offer.as_ref().map(|id| ledger.message(id)).transpose()?.flatten() {
        Some((_, Message::Offer(offer))) => Some(offer),
        _ => None,
    })
}
