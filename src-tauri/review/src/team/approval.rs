//! What a team adds to a decision: its rule, its rejections, and edits that may be on their way.

use serde::{Deserialize, Serialize};

use super::{CellValue, Message, Rules, Team, TeamError};
use crate::edit::{Custody, Edit, Row};
use crate::ledger::{Change, Reader, Rejection};
use crate::words::excerpt;
use crate::{Decision, EditId, Finding, FindingCode, Result, State, Verdict};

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

    /// That of the edit, or of one that is decided with it.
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

    /// Fails unless the team lets this be done, and tells it of a rejection that is overridden.
    pub(crate) fn admit(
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
                        return Err(
                            TeamError::RejectionStands(id, said(&standing[0].decision)).into()
                        );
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
        let rejected = rejection
            .map(|rejection| Finding::new(FindingCode::RejectedBefore, said(&rejection.decision)));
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
                "An earlier edit for this cell is with a colleague, and this one waits behind it.";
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

/// Whoever has exported an edit that was never shared knows where its script is.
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
        let what = format!("This value for {} of {}", edit.column, excerpt(&row.names.label));
        Err(TeamError::MayStillLand { what, holder: excerpt(&other.holder_name) }.into())
    })
}

fn said(Decision { by, reason, .. }: &Decision) -> String {
    match reason {
        Some(reason) => format!("{by} rejected this value before: “{reason}”"),
        None => format!("{by} rejected this value before, and gave no reason."),
    }
}
