//! The checks that a team adds to a decision: the rule of a second approver, colleagues' rejections,
//! and values that a colleague may be publishing.

use std::collections::BTreeSet;

use alpha_base::words::count;
use serde::{Deserialize, Serialize};

use super::{CellValue, Message, Rules, Team, TeamError};
use crate::edit::{Custody, Edit, Row};
use crate::ledger::{Change, Reader, Rejection};
use crate::words::{column_in_words, excerpt};
use crate::{EditId, Finding, FindingCode, Result, State, Verdict};

/// Why an edit cannot simply be approved.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Obstacle {
    /// It was proposed in this home, so a colleague must approve it.
    SecondApprover,
    /// Its value has been rejected, which a person can override with a reason.
    Rejected,
}

/// What a person has agreed to, on being asked.
#[derive(Debug, Clone, Default, Deserialize, specta::Type)]
#[serde(default)]
pub struct Consent {
    /// To approve a value that has been rejected.
    pub override_reason: Option<String>,
    /// To reject or take an edit that may still land.
    pub even_if_sent: bool,
    /// To take an edit that is with a colleague, or meant for one.
    pub take_over: bool,
}

/// The team's part in one transaction's decisions.
#[derive(Clone, Copy)]
pub(crate) struct Gate {
    rules: Rules,
}

impl Team<'_> {
    /// `None` for a person who works alone.
    pub(crate) fn gate(self, ledger: &Reader) -> Result<Option<Gate>> {
        self.membership(ledger)?.map(|_| Gate::new(ledger)).transpose()
    }
}

impl Gate {
    pub(super) fn new(ledger: &Reader) -> Result<Self> {
        Ok(Self { rules: ledger.team_rules()? })
    }

    /// What stops this edit, or one that is decided with it, from being approved.
    pub(crate) fn obstacle(
        self,
        ledger: &Reader,
        row: &Row,
        edit: &Edit,
    ) -> Result<Option<Obstacle>> {
        let is_own =
            |edit: &Edit| edit.provenance.proposer.is_none() && !row.is_stamp(&edit.column);
        if self.rules.second_approver && decided_with(row, edit).any(is_own) {
            return Ok(Some(Obstacle::SecondApprover));
        }
        Ok((!rejections(ledger, row, edit)?.is_empty()).then_some(Obstacle::Rejected))
    }

    /// Approving in bulk passes over the edits that the team holds back, unless there are no others.
    /// Returns a warning that says how many were passed over.
    pub(crate) fn admit_all(
        self,
        change: &mut Change,
        chosen: &mut Vec<(Row, Vec<EditId>)>,
        is_bulk: bool,
        verdict: &Verdict,
        consent: &Consent,
    ) -> Result<Option<String>> {
        let mut held_back = BTreeSet::new();
        for (row, ids) in chosen.iter().filter(|_| is_bulk && *verdict == Verdict::Approve) {
            for &id in ids {
                held_back.extend(self.obstacle(change, row, &row[id])?.map(|_| id));
            }
        }
        if chosen.iter().any(|(_, ids)| ids.iter().any(|id| !held_back.contains(id))) {
            chosen.retain_mut(|(_, ids)| {
                ids.retain(|id| !held_back.contains(id));
                !ids.is_empty()
            });
        } else {
            held_back.clear();
        }
        for (row, ids) in chosen {
            ids.iter().try_for_each(|&id| self.admit(change, row, id, verdict, consent))?;
        }
        Ok((!held_back.is_empty()).then(|| {
        format!(
            "{} stayed in review, because of an earlier rejection or the need for a second approver.",
            count(held_back.len(), "edit")
        )
    }))
    }

    /// Fails unless the team's rules allow the verdict. An overridden rejection is reported to the team.
    fn admit(
        self,
        change: &mut Change,
        row: &Row,
        id: EditId,
        verdict: &Verdict,
        consent: &Consent,
    ) -> Result<()> {
        match verdict {
            Verdict::Approve => match self.obstacle(change, row, &row[id])? {
                None => Ok(()),
                Some(Obstacle::SecondApprover) => Err(TeamError::SecondApprover(id).into()),
                Some(Obstacle::Rejected) => {
                    let standing = rejections(change, row, &row[id])?;
                    if change.action.reason.is_none() {
                        return Err(TeamError::RejectionStands(
                            id,
                            standing[0].decision.as_earlier_rejection(),
                        )
                        .into());
                    }
                    let rejected = standing.iter().map(|rejection| rejection.uid).collect();
                    change.tell(&Message::Override { rejected }).map(drop)
                }
            },
            Verdict::Reject { .. } if !consent.even_if_sent && row[id].state != State::Landed => {
                require_not_leaving(change, row, &row[id])
            }
            _ => Ok(()),
        }
    }

    /// For an open edit.
    pub(crate) fn findings(self, ledger: &Reader, row: &Row, edit: &Edit) -> Result<Vec<Finding>> {
        let cell = CellValue::of_edit(row, edit);
        let rejection = ledger.rejections_of(&cell)?.pop();
        let rejected = rejection.map(|rejection| {
            Finding::new(FindingCode::RejectedBefore, rejection.decision.as_earlier_rejection())
        });
        let mut others = ledger.team_edits_in(&cell)?.into_iter();
        let other = others.rfind(|other| {
            other.state.is_open() && other.local.is_none() && !row.is_stamp(&edit.column)
        });
        let open = other.map(|other| {
            let (name, value) =
                (excerpt(&other.holder_name), excerpt(&other.cell.after.to_string()));
            Finding::new(
                FindingCode::OpenWithColleague,
                format!("{name} has an open edit for this cell: “{value}”."),
            )
        });
        let waits = (!edit.is_away() && row.waits_for_a_colleague(edit)).then(|| {
            let message =
                "An earlier edit for this cell is with a colleague, and must be decided before this one.";
            Finding::new(FindingCode::OpenWithColleague, message)
        });
        Ok(rejected.into_iter().chain(open).chain(waits).collect())
    }
}

fn decided_with<'a>(row: &'a Row, edit: &'a Edit) -> impl Iterator<Item = &'a Edit> {
    let linked = row.linked_to(edit).into_iter().map(|id| &row[id]);
    linked.filter(move |other| other.id != edit.id && other.state.is_open()).chain([edit])
}

fn rejections(ledger: &Reader, row: &Row, edit: &Edit) -> Result<Vec<Rejection>> {
    let mut standing = Vec::new();
    for edit in decided_with(row, edit) {
        standing.extend(ledger.rejections_of(&CellValue::of_edit(row, edit))?);
    }
    Ok(standing)
}

/// Fails if this value may be on its way to the origin. An edit that was never shared is exempt,
/// because the person who exported it knows whether its script was run.
fn require_not_leaving(ledger: &Reader, row: &Row, edit: &Edit) -> Result<()> {
    let value = CellValue::of_edit(row, edit);
    let leaving = ledger.team_edits_in(&value)?.into_iter().find(|other| {
        let is_private =
            other.local.and_then(|id| row.find(id)).is_some_and(|own| own.custody == Custody::Own);
        other.sending.is_some()
            && !is_private
            && CellValue::of(&other.row, &other.cell).digest == value.digest
    });
    leaving.map_or(Ok(()), |other| {
        let what = format!(
            "This value for the {} of {}",
            column_in_words(&edit.column),
            excerpt(&row.names.label)
        );
        Err(TeamError::MayStillLand { what, holder: excerpt(&other.holder_name) }.into())
    })
}
