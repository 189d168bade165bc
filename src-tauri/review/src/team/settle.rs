//! Bringing this home's edits into line with what the record says of them.

use std::collections::{BTreeMap, HashSet};

use alpha_record::EntryId;
use indexmap::IndexMap;

use super::{CellValue, Gate, Message, Obstacle, Team, receiving};
use crate::edit::Custody;
use crate::ledger::{Action, Change, Membership, Scope, TeamEdit};
use crate::words::{column_in_words, excerpt};
use crate::{Attention, Decision, EditId, EditUid, Result, State};

/// What a pass leaves for a later one, and what it has to tell a person.
#[derive(Default)]
struct Pass {
    left: Vec<EditUid>,
    /// How many edits that this home held each colleague now has.
    lost_to: BTreeMap<String, u32>,
}

impl Team<'_> {
    /// Returns what a person should be told.
    pub(super) fn settle(self, change: &mut Change, member: &Membership) -> Result<Vec<String>> {
        let (action, mut pass) = (change.action.clone(), Pass::default());
        let offers = change.unsent_offers()?;
        let being_offered = HashSet::<_>::from_iter(
            offers.iter().flat_map(|(_, offer)| &offer.edits).filter_map(|edit| edit.uid),
        );
        let (mut theirs, mut ours) = (Vec::new(), Vec::new());
        for edit in change.unsettled_edits()? {
            let is_shared = edit.head.is_some() || edit.state == State::Landed;
            match edit.is_offered || edit.holder != member.home && is_shared {
                _ if being_offered.contains(&edit.cell.uid) => pass.left.push(edit.cell.uid),
                true => theirs.push(edit),
                false => ours.push(edit),
            }
        }
        follow_holders(change, &theirs, &mut pass)?;
        ours.retain(|edit| edit.holder == member.home || edit.local.is_some());
        self.hold(change, &ours, &mut pass)?;
        change.mark_settled_but(&pass.left)?;

        let lost = |(name, edits): (String, u32)| {
            format!("{name} now holds {edits} of the edits that you had.")
        };
        let mut warnings = Vec::from_iter(pass.lost_to.into_iter().map(lost));
        warnings.extend(withdraw_approvals(change)?);
        change.continue_as(action);
        Ok(warnings)
    }

    fn hold(self, change: &mut Change, edits: &[TeamEdit], pass: &mut Pass) -> Result<()> {
        let is_all_told = change.count_unsent()? == 0;
        let is_wanted = |edit: &&TeamEdit| edit.local.is_none() && edit.state.is_open();
        let mut by_offer = IndexMap::<&EntryId, Vec<_>>::new();
        for edit in edits.iter().filter(is_wanted) {
            edit.offer.iter().for_each(|offer| by_offer.entry(offer).or_default().push(edit));
        }
        for (offer, unit) in by_offer {
            // One that cannot be opened stays listed with its cause, and is tried again.
            let outcomes = self.open_offer(change, offer, &unit)?;
            pass.left.extend(unit.iter().map(|edit| edit.cell.uid));
            for (edit, state) in outcomes.into_iter().flatten().filter(|_| is_all_told) {
                change.tell(&Message::Outcome { edit, state })?;
            }
        }
        change.continue_as(receiving());
        for (edit, id) in edits.iter().filter_map(|edit| Some((edit, edit.local?))) {
            let mut row = change.row_with(id)?;
            if row[id].is_away() {
                self.want_documents(change, edit.offer.as_ref(), id)?;
            }
            change.update(&mut row, |row| {
                row.hold(id);
                if edit.sending.is_none() && row[id].custody == Custody::Cleared && !row[id].sent {
                    row[id].custody = Custody::Shared;
                }
            })?;
            let state = row[id].state;
            match state != edit.state && !(state.is_open() && edit.state.is_open()) {
                // An earlier holder's publish has arrived.
                true if edit.state == State::Landed
                    && is_all_told
                    && !row[id].is_lost()
                    && !row.is_new() =>
                {
                    change.update(&mut row, |row| row.follow_holder(&[(id, State::Landed)]))?;
                }
                true if is_all_told && edit.state != State::Landed => {
                    change.tell(&Message::Outcome { edit: edit.cell.uid, state })?;
                }
                true if !is_all_told => pass.left.push(edit.cell.uid),
                _ => {}
            }
        }
        Ok(())
    }
}

/// Each decision is stored under its own person's name, so that it reads here as it does there.
fn follow_holders(change: &mut Change, edits: &[TeamEdit], pass: &mut Pass) -> Result<()> {
    let mut moves = Vec::<(Option<Decision>, EditId, &TeamEdit, State)>::new();
    for (edit, id) in edits.iter().filter_map(|edit| Some((edit, edit.local?))) {
        // The rejection of a home that had lost the edit counts too.
        let rejections = change.rejections_of(&CellValue::of(&edit.row, &edit.cell))?;
        moves.push(match rejections.into_iter().find(|rejection| rejection.uid == edit.cell.uid) {
            Some(rejection) if edit.state.is_open() => {
                (Some(rejection.decision), id, edit, State::Rejected)
            }
            _ => (
                edit.decision.clone().filter(|_| edit.state == State::Rejected),
                id,
                edit,
                edit.state,
            ),
        });
    }
    for moves in moves
        .chunk_by(|a, b| a.0 == b.0 && a.2.head == b.2.head && a.2.row.name() == b.2.row.name())
    {
        change.continue_as(moves[0].0.clone().map_or_else(
            receiving,
            |Decision { by, via, at, reason }| Action { actor: by, via, at, reason, ..receiving() },
        ));
        for mut row in
            change.rows(Scope::WithEdits(&Vec::from_iter(moves.iter().map(|one| one.1))))?
        {
            let mut states = Vec::new();
            for (&(_, id, edit, state), own) in
                moves.iter().filter_map(|one| Some((one, row.find(one.1)?)))
            {
                if own.sent && own.state == State::Approved {
                    // It has been sent, and only a sync of the replica can tell whether it arrived.
                    pass.left.push(own.uid);
                    continue;
                }
                let loses_an_open_edit = own.state.is_open() && state.is_open();
                let is_overruled = own.state == State::Rejected && edit.state != State::Rejected;
                if !own.is_away() && (loses_an_open_edit || is_overruled) {
                    *pass.lost_to.entry(edit.holder_name.clone()).or_default() += 1;
                }
                states.push((id, state));
            }
            change.update(&mut row, |row| row.follow_holder(&states))?;
        }
    }
    Ok(())
}

/// Withdraws each approval that a newly received rejection or rule forbids. Returns warnings.
fn withdraw_approvals(change: &mut Change) -> Result<Vec<String>> {
    change.continue_as(receiving());
    let (gate, mut warnings) = (Gate::new(change)?, Vec::new());
    for mut row in change.rows(Scope::InState(State::Approved))? {
        for id in Vec::from_iter(row.edits.iter().map(|edit| edit.id)) {
            let edit = &row[id];
            if edit.state != State::Approved || edit.sent {
                continue;
            }
            let why = match gate.obstacle(change, &row, edit)? {
                Some(Obstacle::SecondApprover) => Attention::NeedsSecondApprover,
                Some(Obstacle::Rejected) => Attention::RejectedByColleague,
                None => continue,
            };
            warnings.push(format!(
                "The edit to the {} of {} is back in review. {}",
                column_in_words(&edit.column),
                excerpt(&row.names.label),
                why.message(&edit.column)
            ));
            change.update(&mut row, |row| row.withdraw_approval(id, why))?;
        }
    }
    Ok(warnings)
}
