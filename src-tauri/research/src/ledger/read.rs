//! Reading one run's rows.

use alpha_base::sqlite::AsJson;
use jiff::Timestamp;
use rusqlite::types::FromSql;
use rusqlite::{Connection, OptionalExtension, ToSql};
use serde::de::DeserializeOwned;

use crate::adapter::Metrics;
use crate::vocabulary::{AttemptId, Proposer};
use crate::{
    AlphaId, CandidateId, CandidateState, Contract, Limits, Proposal, ResearchError, Result, RunId,
    RunStatus, Settings, SimulationId, StopCause, StopReason,
};

const UNCHECKED: &str = "state = 'READY_FOR_PLATFORM_CHECK' AND id NOT IN (SELECT candidate_id FROM platform_checks WHERE run_id = ?1)";

const UNREPAIRED: &str = "state = 'ARCHIVED' AND id IN (
    SELECT candidate_id FROM decisions WHERE run_id = ?1 AND state = 'ARCHIVED' AND outcome IN ('WEAK', 'FAIL')
    EXCEPT SELECT candidate_id FROM decisions WHERE run_id = ?1 AND state IS NULL AND gate = 'G5_SEARCH_CONTROL')";

#[derive(Clone, Copy)]
pub(crate) struct RunReader<'a> {
    pub db: &'a Connection,
    pub id: &'a RunId,
}

pub(crate) struct Run {
    pub created_at: Timestamp,
    pub contract: Contract,
    pub status: RunStatus,
    pub stop_reason: Option<StopCause>,
    pub metadata: Option<String>,
    pub fixture: Option<String>,
    pub proposals_taken: u32,
}

/// How much of each limit is spent.
pub(crate) struct Usage {
    pub candidates: u32,
    /// Of the candidates, those that take room: all but a person's invalid ones.
    pub counted: u32,
    pub attempts: u32,
    pub pending: u32,
    pub llm_requests: u32,
    pub seconds: f64,
}

pub(crate) struct Candidate {
    pub id: CandidateId,
    pub number: u32,
    pub by: Proposer,
    pub proposal: Proposal,
    pub settings: Settings,
    pub fingerprint: String,
    pub state: CandidateState,
    pub metrics: Option<Metrics>,
}

pub(crate) struct Attempt {
    pub id: AttemptId,
    pub number: u32,
    pub key: String,
    pub in_doubt: bool,
    pub sent_at: Timestamp,
    pub external_id: Option<SimulationId>,
    /// Of the alpha that it gave.
    pub alpha_id: Option<AlphaId>,
}

pub(crate) fn run_of(db: &Connection, candidate: &CandidateId) -> Result<RunId> {
    let found =
        db.query_one("SELECT run_id FROM candidates WHERE id = ?", [candidate], |row| row.get(0));
    found.optional()?.ok_or_else(|| ResearchError::UnknownCandidate(candidate.clone()))
}

impl Usage {
    /// How many more candidates the run may take.
    pub(crate) fn room(&self, limits: &Limits) -> u32 {
        limits.maximum_distinct_candidates.get().saturating_sub(self.counted)
    }

    /// The stop reason of the first of these limits that has been reached.
    pub(crate) fn first_reached(&self, limits: &Limits, of: &[StopReason]) -> Option<StopReason> {
        let reached = [
            (StopReason::CandidateLimit, self.counted >= limits.maximum_distinct_candidates.get()),
            (
                StopReason::AttemptLimit,
                self.attempts >= limits.maximum_simulation_result_rows.get(),
            ),
            (StopReason::PendingLimit, self.pending >= limits.maximum_pending_candidates.get()),
            (StopReason::ModelRequestLimit, self.llm_requests >= limits.maximum_llm_requests),
            (StopReason::TimeLimit, self.seconds >= limits.maximum_wall_clock_seconds.get().into()),
        ];
        reached
            .into_iter()
            .find_map(|(reason, is_reached)| (is_reached && of.contains(&reason)).then_some(reason))
    }
}

impl RunReader<'_> {
    pub(crate) fn get(self) -> Result<Run> {
        let sql = "SELECT created_at, contract, status, stop_reason, snapshot, fixture, proposals_taken FROM runs WHERE id = ?";
        let found =
            self.db.prepare_cached(sql)?.query_one([self.id], |row| row.try_into()).optional()?;
        let (created_at, AsJson(contract), status, stop_reason, metadata, fixture, proposals_taken) =
            found.ok_or_else(|| ResearchError::UnknownRun(self.id.clone()))?;
        Ok(Run { created_at, contract, status, stop_reason, metadata, fixture, proposals_taken })
    }

    pub(crate) fn name(self) -> Result<Option<String>> {
        let mut select = self.db.prepare_cached("SELECT name FROM run_names WHERE run_id = ?")?;
        Ok(select.query_one([self.id], |row| row.get(0)).optional()?)
    }

    pub(crate) fn usage(self) -> Result<Usage> {
        let mut usage = self.db.prepare_cached(
            "SELECT distinct_candidates, distinct_candidates - uncounted_candidates, simulation_attempts,
                    (SELECT count(*) FROM candidates WHERE run_id = ?1 AND state IN ('QUEUED', 'SIMULATING')),
                    (SELECT count(*) FROM llm_requests WHERE run_id = ?1), seconds_used
             FROM runs WHERE id = ?1",
        )?;
        let (candidates, counted, attempts, pending, llm_requests, seconds) =
            usage.query_one([self.id], |row| row.try_into())?;
        Ok(Usage { candidates, counted, attempts, pending, llm_requests, seconds })
    }

    /// Metadata or a fixture, by its hash.
    pub(crate) fn frozen<T: DeserializeOwned>(self, hash: &Option<String>) -> Result<Option<T>> {
        let sql = "SELECT payload FROM metadata_snapshots WHERE id = ?";
        let load = |hash| Ok(self.db.query_one(sql, [hash], |row| row.get::<_, AsJson<T>>(0))?.0);
        hash.as_ref().map(load).transpose()
    }

    /// Oldest first.
    pub(crate) fn candidates(self) -> Result<Vec<Candidate>> {
        self.select("1", &[])
    }

    pub(crate) fn unfinished(self) -> Result<Vec<Candidate>> {
        self.select(
            &format!("state IN {}", CandidateState::sql_list(CandidateState::is_unfinished)),
            &[],
        )
    }

    /// The strong ones that the platform has not been asked about.
    pub(crate) fn unchecked(self) -> Result<Vec<Candidate>> {
        self.select(UNCHECKED, &[])
    }

    /// The weak ones, and those that failed a check, whose repair has not been considered.
    pub(crate) fn unrepaired(self) -> Result<Vec<Candidate>> {
        self.select(UNREPAIRED, &[])
    }

    /// For an ID that a person gave.
    pub(crate) fn named(self, id: &CandidateId) -> Result<Candidate> {
        self.candidate(id)?.ok_or_else(|| ResearchError::UnknownCandidate(id.clone()))
    }

    pub(crate) fn candidate(self, id: &CandidateId) -> Result<Option<Candidate>> {
        Ok(self.select("id = ?2", &[&id])?.pop())
    }

    pub(crate) fn with_fingerprint(self, fingerprint: &str) -> Result<Option<CandidateId>> {
        let sql = "SELECT id FROM candidates WHERE run_id = ? AND fingerprint = ? AND state != 'DUPLICATE'";
        Ok(self
            .db
            .prepare_cached(sql)?
            .query_one((self.id, fingerprint), |row| row.get(0))
            .optional()?)
    }

    pub(crate) fn children(self, parent: &CandidateId, generation: u32) -> Result<u32> {
        let mut count = self.db.prepare_cached(
            "SELECT count(*) FROM lineage_edges WHERE parent_id = ? AND generation = ?",
        )?;
        Ok(count.query_one((parent, generation), |row| row.get(0))?)
    }

    pub(crate) fn last_attempt(self, candidate: &CandidateId) -> Result<Option<Attempt>> {
        let mut last = self.db.prepare_cached(
            "SELECT id, number, idempotency_key, in_doubt, sent_at, external_id, result ->> 'external_alpha_id'
             FROM simulation_attempts WHERE candidate_id = ? ORDER BY number DESC LIMIT 1",
        )?;
        let found = last.query_one([candidate], |row| row.try_into()).optional()?;
        Ok(found.map(|(id, number, key, in_doubt, sent_at, external_id, alpha_id)| Attempt {
            sent_at,
            alpha_id,
            id,
            number,
            key,
            in_doubt,
            external_id,
        }))
    }

    /// How many of this run's rows have each value of `column`, in the order of the values.
    pub(crate) fn tally<T: FromSql>(self, table: &str, column: &str) -> Result<Vec<(T, u32)>> {
        self.rows(&format!(
            "SELECT {column}, count(*) FROM {table} WHERE run_id = ? GROUP BY 1 ORDER BY 1"
        ))
    }

    /// Runs a query whose one parameter is the run's ID.
    pub(crate) fn rows<T, All: FromIterator<T>>(self, sql: &str) -> Result<All>
    where
        T: for<'r> TryFrom<&'r rusqlite::Row<'r>, Error = rusqlite::Error>,
    {
        Ok(self
            .db
            .prepare_cached(sql)?
            .query_map([self.id], |row| row.try_into())?
            .collect::<Result<_, _>>()?)
    }

    fn select(self, condition: &str, values: &[&dyn ToSql]) -> Result<Vec<Candidate>> {
        let mut select = self.db.prepare_cached(&format!(
            "SELECT id, number, source, proposal, settings, fingerprint, state, metrics FROM candidates
             WHERE run_id = ?1 AND {condition} ORDER BY number"
        ))?;
        let candidate = |row: &rusqlite::Row| {
            let (id, number, by, AsJson(proposal), AsJson(settings), fingerprint, state, metrics): (_, _, _, _, _, _, _, Option<AsJson<_>>) =
                row.try_into()?;
            Ok(Candidate {
                id,
                number,
                by,
                proposal,
                settings,
                fingerprint,
                state,
                metrics: metrics.map(|json| json.0),
            })
        };
        Ok(select
            .query_map(&*[&[&self.id as &dyn ToSql], values].concat(), candidate)?
            .collect::<Result<_, _>>()?)
    }
}
