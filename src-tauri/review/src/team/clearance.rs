//! Checking with the team record before approved edits are published or exported.
//!
//! This home announces which edits it is about to send, and then reads the record back. A shared
//! edit may go only if no colleague's claim came before that announcement.

use alpha_base::Problem;
use alpha_base::words::count;
use alpha_record::EntryId;
use alpha_replica::Cancel;

use super::{Message, Team, TeamError, receiving};
use crate::edit::{Custody, Edit};
use crate::ledger::Scope;
use crate::{EditId, Result, State};

/// An announcement, and the shared edits in it, each at the revision that was approved.
struct Request {
    entry: EntryId,
    edits: Vec<(EditId, u32)>,
}

impl Team<'_> {
    /// After this, the script holds just the approved edits that may leave. Returns warnings.
    pub(crate) fn clear_to_leave(self, cancel: &Cancel) -> Result<Vec<String>> {
        if !self.is_on() || self.review.edits().counts()?.approved == 0 {
            return self.held_back(self.try_sync(cancel));
        }
        let requests = self.ask_leave()?;
        match self.sync(cancel) {
            Ok(synced) => {
                self.grant(&requests)?;
                self.held_back(synced.warnings)
            }
            Err(error) => {
                self.write(receiving(), |change, _| {
                    requests.iter().try_for_each(|request| change.call_off(&request.entry))
                })?;
                self.without_the_record(error.into())
            }
        }
    }

    /// What [`Self::clear_to_leave`] would warn of, and whether shared edits could leave.
    pub(crate) fn look_ahead(self, cancel: &Cancel) -> Result<(Vec<String>, bool)> {
        match self.is_on().then(|| self.sync(cancel)) {
            None => Ok((self.held_back(Vec::new())?, false)),
            Some(Ok(synced)) => Ok((synced.warnings, true)),
            Some(Err(error)) => Ok((self.without_the_record(error.into())?, false)),
        }
    }

    /// Announces the approved edits. Those that were never shared need not wait for the answer.
    fn ask_leave(self) -> Result<Vec<Request>> {
        let approved = self.review.edits().in_states(&[State::Approved])?;
        let grounds = self.grounds_of(&Vec::from_iter(approved.iter().map(|edit| edit.id)))?;
        self.write(receiving(), |change, _| {
            let mut requests = Vec::new();
            for row in change.rows(Scope::InState(State::Approved))? {
                let approved = row.edits.iter().filter(|edit| edit.state == State::Approved);
                let (own, shared): (Vec<&Edit>, Vec<_>) =
                    approved.partition(|edit| edit.custody == Custody::Own);
                for edits in [own, shared].into_iter().filter(|edits| !edits.is_empty()) {
                    grounds.share(change, &Vec::from_iter(edits.iter().map(|edit| edit.id)))?;
                    let told =
                        edits.iter().map(|edit| (edit.uid, grounds.place_of(edit.id))).collect();
                    let entry = change.tell(&Message::Sending { edits: told })?;
                    if edits[0].custody != Custody::Own {
                        requests.push(Request {
                            entry,
                            edits: edits.iter().map(|edit| (edit.id, edit.revision)).collect(),
                        });
                    }
                }
            }
            Ok(requests)
        })
    }

    fn grant(self, requests: &[Request]) -> Result<()> {
        self.write(receiving(), |change, member| {
            for Request { entry, edits } in requests {
                for &(id, revision) in edits {
                    let mut row = change.row_with(id)?;
                    let is_granted = change.team_edit(row[id].uid)?.is_some_and(|known| {
                        known.holder == member.home && known.sending.as_ref() == Some(entry)
                    });
                    if is_granted
                        && row[id].revision == revision
                        && row[id].custody == Custody::Shared
                    {
                        change.update(&mut row, |row| row[id].custody = Custody::Cleared)?;
                    }
                }
            }
            Ok(())
        })
    }

    fn without_the_record(self, cause: Problem) -> Result<Vec<String>> {
        let (rules, (leaving, held)) =
            (self.review.read_ledger(|ledger| ledger.team_rules())?, self.count_leaving()?);
        let refusal =
            |why| Err(TeamError::NeedsTheRecord { why, cause: cause.clone().into() }.into());
        match (leaving, held) {
            (0, 0) => Ok(vec![format!("{}.", cause.message)]),
            _ if rules.second_approver => {
                refusal("your team requires a second approver, which only its record can confirm")
            }
            (0, _) => refusal(
                "an edit that has been handed over must first be checked against the team record",
            ),
            _ => self.held_back(vec![format!(
                "{}. So any newer rejections by colleagues are unknown.",
                cause.message
            )]),
        }
    }

    fn held_back(self, mut warnings: Vec<String>) -> Result<Vec<String>> {
        let (_, held) = self.count_leaving()?;
        warnings.extend((held > 0).then(|| {
            format!(
                "{} stayed here, because an edit that has been handed over must first be checked \
                 against the team record.",
                count(held, "approved edit")
            )
        }));
        Ok(warnings)
    }

    /// The approved edits that can leave, and those that cannot.
    fn count_leaving(self) -> Result<(usize, usize)> {
        let rows =
            self.review.read_ledger(|ledger| ledger.rows(Scope::InState(State::Approved)))?;
        let edits = rows.iter().flat_map(|row| row.edits.iter().map(move |edit| (row, edit)));
        let approved = edits.filter(|(_, edit)| edit.state == State::Approved);
        let leaving = approved.clone().filter(|(row, edit)| row.can_leave(edit)).count();
        Ok((leaving, approved.count() - leaving))
    }
}
