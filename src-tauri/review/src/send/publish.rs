//! Writing the approved edits to the origin: sync, run the script there, and sync to confirm.

use std::collections::HashSet;

use alpha_base::Problem;
use alpha_replica::{Cancel, OriginPlace, Progress};
use serde::Serialize;

use super::apply::run_on_file;
use super::{Publishing, Sending, Skipped, remote};
use crate::edit::Edit;
use crate::ledger::Scope;
use crate::{EditView, Person, Result, ReviewError, Seen, State, SyncRequest};

/// What publishing would do, as of a sync that has just ended.
#[derive(Debug, Serialize, specta::Type)]
pub struct PublishPlan {
    pub origin: String,
    pub changes: Vec<EditView>,
    /// These were approved, but the origin has changed under them.
    pub skipped: Vec<EditView>,
    pub awaiting_review: u32,
    pub warnings: Vec<String>,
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

impl Publishing<'_> {
    pub fn plan(&self, progress: &dyn Fn(Progress), cancel: &Cancel) -> Result<PublishPlan> {
        let origin =
            self.review.syncing().sync(SyncRequest::default(), progress, cancel)?.report.origin;
        let (warnings, is_reached) = self.review.team().look_ahead(cancel)?;
        let rows =
            self.review.read_ledger(|ledger| ledger.rows(Scope::InState(State::Approved)))?;
        let leaving = rows.iter().flat_map(|row| {
            let will_leave = move |edit: &&Edit| {
                edit.state == State::Approved && (is_reached || row.can_leave(edit))
            };
            row.edits.iter().filter(will_leave).map(|edit| edit.id)
        });
        Ok(PublishPlan {
            origin,
            warnings,
            changes: self.review.edits().with_ids(&Vec::from_iter(leaving))?,
            skipped: self.review.edits().views(Scope::InState(State::Conflict), |edit| {
                edit.state == State::Conflict && edit.once_approved
            })?,
            awaiting_review: self.review.edits().counts()?.proposed,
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
        if !self.review.settings.publish {
            return Err(ReviewError::PublishingOff);
        }
        let syncer = self.review.syncing().wait_for_turn(progress, cancel)?;
        let sync =
            || self.review.syncing().sync_with(&syncer, SyncRequest::default(), progress, cancel);
        let origin = sync()?.report.origin;
        let mut warnings = self.review.team().clear_to_leave(cancel)?;
        let place = OriginPlace::of(&self.review.settings.sync)?;
        let Sending { edits, outcome } = self.send(by, planned, |script| match &place {
            _ if script.steps.is_empty() => Ok(Vec::new()),
            OriginPlace::File(path) => run_on_file(path, script),
            OriginPlace::Host(database) => remote::run(database, script, cancel),
        })?;

        let confirmation = if edits.is_empty() { Ok(()) } else { sync().map(drop) };
        if !edits.is_empty() {
            warnings.extend(self.review.team().try_sync(cancel));
        }
        let (rows, sent) = (
            self.review.read_ledger(|ledger| ledger.rows(Scope::WithEdits(&edits)))?,
            HashSet::<_>::from_iter(&edits),
        );
        let has_landed = |edit: &&Edit| edit.state == State::Landed && sent.contains(&edit.id);
        let landed = rows.iter().flat_map(|row| &row.edits).filter(has_landed).count();
        let mut published = Published {
            origin,
            sent: edits.len() as u32,
            landed: landed as u32,
            conflicts: self.review.edits().counts()?.conflict,
            confirmed: confirmation.is_ok(),
            warnings,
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
            (Err(_), Ok(())) if landed == 0 => return Err(ReviewError::NotPublished),
            (Err(_), Ok(())) => {
                published.warnings.push(
                    "The database's answer was lost, but a sync shows that the edits arrived."
                        .into(),
                );
            }
        }
        Ok(published)
    }
}
