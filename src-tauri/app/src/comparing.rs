//! Comparing the short list's live alphas with each other, and with those already submitted.

use alpha_base::Problem;
use alpha_base::cancel::Cancel;
use alpha_research::{CandidateId, Lab, Shortlisted};
use serde::Serialize;

use crate::Desk;

#[derive(Debug, Default, Serialize, specta::Type)]
pub struct Compared {
    pub compared: u32,
    /// BRAIN had no table of correlations for these.
    pub unanswered: u32,
}

impl Desk {
    /// Compares that candidate, or else the best of each bet, since BRAIN allows few such requests.
    /// It spends no quota, and each answer is kept as it comes.
    pub fn compare_with_submitted(
        &self,
        lab: &Lab,
        only: Option<&CandidateId>,
        cancel: &Cancel,
    ) -> Result<Compared, Problem> {
        let (short_list, mut brain) = (lab.short_list(), self.brain(cancel)?);
        brain.admit()?;
        let wanted = |by_default: fn(&Shortlisted) -> bool| -> Result<Vec<_>, Problem> {
            let listed = short_list.list()?.into_iter().filter(|one| match only {
                Some(id) => one.candidate_id == *id,
                None => one.list.is_open() && by_default(one),
            });
            Ok(listed.filter_map(|one| Some((one.candidate_id, one.alpha_id?))).collect())
        };
        // The bets are known only once each alpha has its PnL.
        for (candidate, alpha) in wanted(|one| !one.has_pnl)? {
            if let Some(pnl) = brain.reported_pnl(&alpha)? {
                short_list.keep_pnl(&candidate, &pnl)?;
            }
        }
        let mut outcome = Compared::default();
        for (candidate, alpha) in wanted(|one| one.same_bet_as.is_none())? {
            match brain.submitted_like(&alpha)? {
                Some(closest) => {
                    short_list.keep_comparison(&candidate, closest)?;
                    outcome.compared += 1;
                }
                None => outcome.unanswered += 1,
            }
        }
        Ok(outcome)
    }
}
