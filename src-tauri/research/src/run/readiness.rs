//! What the platform's checks say of an alpha now: the rule of gate G6.

use std::collections::HashMap;

use alpha_base::sqlite::AsJson;
use jiff::Timestamp;

use super::gates::Verdict;
use crate::adapter::Check;
use crate::ledger::RunReader;
use crate::vocabulary::Outcome;
use crate::{CandidateId, CandidateState, CheckStatus, ReasonCode, Result};

/// Any change to what promotes or archives must change this.
pub(super) const VERSION: &str = "platform-check.live.v2";
/// It counted every entry, and never moved a candidate twice.
pub(super) const FIRST_VERSION: &str = "platform-check.live.v1";

/// Every time that the platform was asked about one candidate, oldest first.
#[derive(Default)]
pub(crate) struct CheckHistory(Vec<(Timestamp, Vec<Check>)>);

impl CheckHistory {
    pub(crate) fn of(reader: RunReader, candidate: &CandidateId) -> Result<Self> {
        let mut select = reader.db.prepare_cached(
            "SELECT at, checks FROM platform_checks WHERE run_id = ? AND candidate_id = ? ORDER BY rowid",
        )?;
        let answers = select.query_map((reader.id, candidate), |row| {
            row.try_into().map(|(at, AsJson(checks))| (at, checks))
        })?;
        Ok(Self(answers.collect::<Result<_, _>>()?))
    }

    /// Of each candidate that has been checked.
    pub(crate) fn all(reader: RunReader) -> Result<HashMap<CandidateId, Self>> {
        let checked: Vec<(CandidateId,)> =
            reader.rows("SELECT DISTINCT candidate_id FROM platform_checks WHERE run_id = ?")?;
        checked.into_iter().map(|(id,)| Self::of(reader, &id).map(|its| (id, its))).collect()
    }

    /// The passes that the first rule left in place after a later check, each with the state that
    /// its checks give now.
    pub(crate) fn outdated_passes(
        reader: RunReader,
    ) -> Result<HashMap<CandidateId, CandidateState>> {
        let passed: Vec<(CandidateId,)> = reader.rows(
            "SELECT id FROM candidates WHERE run_id = ? AND state = 'READY_FOR_HUMAN_REVIEW'",
        )?;
        let mut outdated = HashMap::new();
        for (id,) in passed {
            let history = Self::of(reader, &id)?;
            let now = history.verdict().to;
            if !history.is_empty() && now != CandidateState::ReadyForHumanReview {
                outdated.insert(id, now);
            }
        }
        Ok(outdated)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The latest answer that says something of the alpha, or else the latest of all.
    pub(crate) fn current(&self) -> Option<&(Timestamp, Vec<Check>)> {
        let telling = self.0.iter().rfind(|(_, checks)| checks.iter().any(Check::is_of_the_alpha));
        telling.or(self.0.last())
    }

    pub(crate) fn checks(&self) -> &[Check] {
        self.current().map_or(&[], |(_, checks)| checks)
    }

    /// Why the last try gave no checks, if earlier ones stand in its place.
    pub(crate) fn failed_try(&self) -> Option<String> {
        let last = self.latest();
        last.first()
            .filter(|_| Check::is_unanswered(last) && last != self.checks())?
            .message
            .clone()
    }

    pub(crate) fn is_submitted(&self) -> bool {
        self.0.iter().flat_map(|(_, checks)| checks).any(Check::says_submitted)
    }

    pub(crate) fn has_ever_passed(&self) -> bool {
        self.0.iter().any(|(_, checks)| Check::worst(checks) == CheckStatus::Pass)
    }

    /// The first rule archived a candidate for any failure, even one that was not the alpha's.
    pub(crate) fn is_archived_blameless(&self, state: CandidateState) -> bool {
        state == CandidateState::Archived
            && !self.is_empty()
            && Check::worst(self.checks()) != CheckStatus::Fail
    }

    /// Only a confirmed all-pass promotes, and only a failure archives.
    pub(crate) fn verdict(&self) -> Verdict {
        let checks = self.checks();
        let worst = Check::worst(checks);
        let names = Check::names(checks, worst).join(", ");
        let against =
            (worst != CheckStatus::Pass && !names.is_empty()).then(|| format!("{worst}: {names}."));
        let uncounted = checks
            .iter()
            .filter(|check| check.is_of_the_account() && check.status != CheckStatus::Pass)
            .map(|check| {
                format!(
                    "{} is {}, but is about the account, not the alpha.",
                    check.name, check.status
                )
            });
        let submitted = self.is_submitted().then(|| "It has been submitted already.".into());
        let said: Vec<_> = against.into_iter().chain(uncounted).chain(submitted).collect();
        Verdict { detail: (!said.is_empty()).then(|| said.join(" ")), ..verdict_on(worst) }
    }

    pub(super) fn verdict_of_first_version(&self) -> Verdict {
        let worst = self.latest().iter().map(|check| check.status).max();
        verdict_on(worst.unwrap_or(CheckStatus::Pending))
    }

    fn latest(&self) -> &[Check] {
        self.0.last().map_or(&[], |(_, checks)| checks)
    }
}

fn verdict_on(worst: CheckStatus) -> Verdict {
    use CandidateState::*;
    let unresolved =
        |outcome| Verdict::new(ReadyForPlatformCheck, outcome, ReasonCode::PlatformCheckUnresolved);
    match worst {
        CheckStatus::Pass => {
            Verdict::new(ReadyForHumanReview, Outcome::Pass, ReasonCode::PlatformAllPassConfirmed)
        }
        CheckStatus::Fail => Verdict::new(Archived, Outcome::Fail, ReasonCode::PlatformCheckFailed),
        CheckStatus::Error => unresolved(Outcome::Error),
        CheckStatus::Pending => unresolved(Outcome::Pending),
        CheckStatus::Warning => unresolved(Outcome::Warning),
    }
}
