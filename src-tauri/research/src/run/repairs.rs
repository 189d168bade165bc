//! The run option that asks the model for children, a generation at a time.

use super::schedule::Awaited;
use super::worker::{Halt, Worker};
use crate::{ResearchError, StopReason};

impl Worker<'_> {
    /// Returns whether any candidate got a child. It waits until nothing else is running, so that a
    /// person's own list is tried before the limits are spent on repairs.
    pub(super) fn repair(&mut self) -> Result<bool, Halt> {
        let is_busy =
            [Awaited::Result, Awaited::Slot].map(|awaited| self.schedule.count(awaited)) != [0; 2];
        if !self.gates.contract.repair || self.no_new_starts.is_some() || is_busy {
            return Ok(false);
        }
        let mut has_children = false;
        for parent in self.reader().unrepaired()? {
            self.check_for_stop()?;
            let outcome = self.outside_transaction(|worker| {
                worker.lab.repairs().consider(&parent.id, worker.execution.model)
            })?;
            let obstacle = match outcome {
                Ok(repair) => {
                    has_children |= repair.children.added > 0;
                    continue;
                }
                Err(ResearchError::ReplyRejected(_) | ResearchError::NotRepairable(_)) => continue,
                Err(ResearchError::LimitReached(reason)) => reason,
                Err(error @ (ResearchError::Model(_) | ResearchError::BadInput { .. })) => {
                    tracing::warn!(run_id = %self.id, %error, "repairs are waiting");
                    StopReason::ModelUnavailable
                }
                Err(other) => return Err(other.into()),
            };
            // The children so far are simulated first, and the obstacle is then met again.
            self.no_new_starts = (!has_children).then_some(obstacle);
            break;
        }
        Ok(has_children)
    }
}
