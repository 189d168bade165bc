//! What became of a candidate, and why. Every view of one takes it from here.

use alpha_base::sqlite::AsJson;
use rusqlite::OptionalExtension;
use rusqlite::types::FromSql;

use crate::ledger::{Candidate, Decision, RunReader};
use crate::run::CheckHistory;
use crate::{AdapterMode, CandidateState, Origin, ReasonCode, Result};

const LAST_MOVE: &str = "SELECT decision FROM decisions
    WHERE run_id = ? AND candidate_id = ? AND state IS NOT NULL ORDER BY rowid DESC LIMIT 1";

const LAST_REPAIR_NOTE: &str = "SELECT decision FROM decisions
    WHERE run_id = ? AND candidate_id = ? AND state IS NULL AND gate = 'G5_SEARCH_CONTROL'
    ORDER BY rowid DESC LIMIT 1";

/// For a request that has started nothing, as far as is known: whether it may have arrived.
const UNSTARTED: &str = "SELECT in_doubt FROM simulation_attempts
    WHERE +run_id = ? AND candidate_id = ? AND state = 'PENDING' AND (in_doubt OR external_id IS NULL)";

pub(crate) struct Fate {
    /// As its latest checks have it.
    pub state: CandidateState,
    /// Of its last move.
    pub reason_codes: Vec<ReasonCode>,
    pub words: String,
}

impl Fate {
    pub(crate) fn of(reader: RunReader, candidate: &Candidate) -> Result<Self> {
        let decision = |sql| -> Result<Option<Decision>> {
            Ok(first(reader, sql, candidate)?.map(|AsJson(decision)| decision))
        };
        let is_local = || reader.get().map(|run| run.contract.kind.mode() == AdapterMode::Local);
        let last = decision(LAST_MOVE)?;
        let words = match (&last, first(reader, UNSTARTED, candidate)?) {
            _ if candidate.state == CandidateState::Ready => {
                "It is valid, and has not been tested yet.".into()
            }
            (_, Some(_)) if is_local()? => "Its backtest has not ended.".into(),
            (_, Some(true)) => "Its request has no answer yet.".into(),
            (_, Some(false)) => "Its simulation has not started, and it waits its turn.".into(),
            (Some(decision), _) => in_words(decision),
            (None, _) => "It has not been checked yet.".into(),
        };
        let reason_codes = last.map(|decision| decision.reason_codes).unwrap_or_default();
        let mut fate = Self { state: candidate.state, reason_codes, words };
        let history = CheckHistory::of(reader, &candidate.id)?;
        if !history.is_empty() {
            fate.follow(&history);
        }
        let reused_from = Origin::elsewhere(reader, &candidate.id)?
            .filter(|_| fate.state != CandidateState::Completed);
        fate.words
            .extend(reused_from.map(|origin| format!(" Its result is reused from {origin}.")));
        fate.words.extend(decision(LAST_REPAIR_NOTE)?.map(|note| format!(" {}", in_words(&note))));
        Ok(fate)
    }

    /// The checks that stand now outdate whatever was decided before them.
    fn follow(&mut self, history: &CheckHistory) {
        let verdict = history.verdict();
        let said = ReasonCode::sentences(&verdict.reasons, verdict.detail.as_deref());
        // The first rule left a pass in place, whatever a later check said.
        if self.state == CandidateState::ReadyForHumanReview {
            (self.state, self.reason_codes) = (verdict.to, verdict.reasons);
        }
        self.words = match self.state {
            state if history.is_archived_blameless(state) => {
                "It was archived by a check that was not about the alpha. Check it again.".into()
            }
            CandidateState::ReadyForPlatformCheck => {
                format!("{} {said}", ReasonCode::RoutingStrong.in_words())
            }
            _ => said,
        };
    }
}

pub(super) fn in_words(decision: &Decision) -> String {
    if let Some(error) = decision.findings.iter().find(|finding| finding.is_error()) {
        return format!("Invalid: {error}");
    }
    ReasonCode::sentences(&decision.reason_codes, decision.detail.as_deref())
}

fn first<T: FromSql>(reader: RunReader, sql: &str, candidate: &Candidate) -> Result<Option<T>> {
    let mut select = reader.db.prepare_cached(sql)?;
    Ok(select.query_row((reader.id, &candidate.id), |row| row.get(0)).optional()?)
}
