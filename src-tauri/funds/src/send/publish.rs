//! Writing the approved edits to the origin: sync, run the script there, and sync to confirm.

use alpha_base::Problem;
use alpha_replica::{Cancel, OriginPlace, Progress};
use serde::Serialize;

use super::apply::run_on_file;
use super::{Sending, Skipped, remote};
use crate::ledger::Scope;
use crate::{EditView, Funds, FundsError, Person, Result, Seen, State, SyncRequest};

/// What publishing would do, as of a sync that has just ended.
#[derive(Debug, Serialize, specta::Type)]
pub struct PublishPlan {
    pub origin: String,
    pub changes: Vec<EditView>,
    /// These were approved, but the origin has changed under them.
    pub skipped: Vec<EditView>,
    pub awaiting_review: u32,
}

#[derive(Debug, Default, Serialize, specta::Type)]
pub struct Published {
    pub origin: String,
    pub sent: u32,
    /// How many of those a sync then found at the origin.
    pub landed: u32,
    /// Left out at the last moment, because a colleague had just changed the cell.
    pub skipped: Vec<Skipped>,
    /// Edits that now need a person, whether they were skipped or never sent.
    pub conflicts: u32,
    /// Whether that sync could be made.
    pub confirmed: bool,
    pub warnings: Vec<String>,
}

impl Funds {
    pub fn plan_publishing(
        &self,
        progress: &dyn Fn(Progress),
        cancel: &Cancel,
    ) -> Result<PublishPlan> {
        let origin = self.sync(SyncRequest::default(), progress, cancel)?.report.origin;
        Ok(PublishPlan {
            origin,
            changes: self.edits(&[State::Approved])?,
            skipped: self.views(Scope::InState(State::Conflict), |edit| {
                edit.state == State::Conflict && edit.once_approved
            })?,
            awaiting_review: self.counts()?.proposed,
        })
    }

    /// With `planned`, nothing is sent unless those are still exactly the approved edits.
    pub fn publish(
        &self,
        by: &Person,
        planned: Option<&[Seen]>,
        progress: &dyn Fn(Progress),
        cancel: &Cancel,
    ) -> Result<Published> {
        if !self.settings.publish {
            return Err(FundsError::PublishingOff);
        }
        let syncer = self.wait_for_turn(progress, cancel)?;
        let sync = || self.sync_with(&syncer, SyncRequest::default(), progress, cancel);
        let origin = sync()?.report.origin;
        let place = OriginPlace::of(&self.settings.sync)?;
        let Sending { edits, outcome } = self.send(by, planned, |script| match &place {
            _ if script.steps.is_empty() => Ok(Vec::new()),
            OriginPlace::File(path) => run_on_file(path, script),
            OriginPlace::Host(database) => remote::run(database, script, cancel),
        })?;

        let confirmation = if edits.is_empty() { Ok(()) } else { sync().map(drop) };
        let landed = self.views(Scope::WithEdits(&edits), |edit| {
            edit.state == State::Landed && edits.contains(&edit.id)
        })?;
        let mut published = Published {
            origin,
            sent: edits.len() as u32,
            landed: landed.len() as u32,
            conflicts: self.counts()?.conflict,
            confirmed: confirmation.is_ok(),
            ..Published::default()
        };
        match (outcome, confirmation) {
            (Ok(skipped), confirmation) => {
                published.skipped = skipped;
                published.warnings.extend(confirmation.err().map(|error| {
                    format!(
                        "The edits were written, but the sync to confirm it failed: {}",
                        Problem::from(error).message
                    )
                }));
            }
            (Err(unknown), Err(_)) => return Err(unknown),
            (Err(_), Ok(())) if landed.is_empty() => return Err(FundsError::NotPublished),
            (Err(_), Ok(())) => {
                published.warnings.push(
                    "The origin's answer was lost, but a sync shows that the edits arrived.".into(),
                );
            }
        }
        Ok(published)
    }
}
