//! The ways in which approved edits leave: as a script, into a file, or to the origin itself.

mod apply;
mod copy;
mod pending;
mod publish;
mod remote;

pub use apply::{Applied, Skipped};
pub use pending::Pending;
pub use publish::{PublishPlan, Published};

use crate::edit::Row;
use crate::ledger::{Action, ActionName, Scope};
use crate::script::Script;
use crate::{EditId, Person, Result, Review, ReviewError, Seen, State};

/// The ways in which approved edits leave.
#[derive(Clone, Copy)]
pub struct Publishing<'a> {
    pub(crate) review: &'a Review,
}

impl Publishing<'_> {
    /// Hands the script to `run`. Its edits count as sent from before that, unless `run` then fails
    /// in a way that is known to have written nothing. The caller holds the sync lock, since a sync
    /// between the mark and the commit would find the edits missing.
    ///
    /// With `seen`, it fails unless those are exactly the approved edits.
    fn send(
        &self,
        by: &Person,
        seen: Option<&[Seen]>,
        run: impl FnOnce(&Script) -> Result<Vec<Skipped>>,
    ) -> Result<Sending> {
        let (rows, marked) = self.mark_sent(by, seen)?;
        let script = Script::of(&rows);
        let outcome = match run(&script) {
            Err(error) if !matches!(error, ReviewError::OutcomeUnknown { .. }) => {
                self.unmark_sent(by, &marked)?;
                return Err(error);
            }
            outcome => outcome,
        };
        Ok(Sending { edits: script.edits().map(|edit| edit.id).collect(), outcome })
    }

    /// Returns the rows with approved edits, and the edits that had not been sent before.
    fn mark_sent(&self, by: &Person, seen: Option<&[Seen]>) -> Result<(Vec<Row>, Vec<EditId>)> {
        self.review.with_ledger(|ledger| {
            ledger.write(Action::by(by, ActionName::Send), |change| {
                let mut rows = change.rows(Scope::InState(State::Approved))?;
                if seen.is_some_and(|seen| !is_exactly(&Script::of(&rows), seen)) {
                    return Err(ReviewError::PlanChanged);
                }
                let mut marked = Vec::new();
                for row in &mut rows {
                    marked.extend(change.update(row, Row::mark_sent)?);
                }
                Ok((rows, marked))
            })
        })
    }

    fn unmark_sent(&self, by: &Person, ids: &[EditId]) -> Result<()> {
        self.review.with_ledger(|ledger| {
            ledger.write(Action::by(by, ActionName::SendFailed), |change| {
                for mut row in change.rows(Scope::WithEdits(ids))? {
                    change.update(&mut row, |row| row.unmark_sent(ids))?;
                }
                Ok(())
            })
        })
    }
}

/// Edits that have left, and the skipped ones among them if the outcome is known.
struct Sending {
    edits: Vec<EditId>,
    outcome: Result<Vec<Skipped>>,
}

fn is_exactly(script: &Script, seen: &[Seen]) -> bool {
    let now = script.edits().map(|edit| (edit.id, Some(edit.revision)));
    let seen = seen.iter().map(|seen| (seen.id, seen.revision));
    std::collections::BTreeSet::from_iter(now) == seen.collect()
}
