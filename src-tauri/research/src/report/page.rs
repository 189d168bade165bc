//! One page of a run's candidates. SQL filters and sorts them, and only the page's rows are built.

use alpha_base::sqlite::AsJson;
use rusqlite::named_params;
use serde::{Deserialize, Serialize};

use super::fate::Fate;
use crate::ledger::{Candidate, RunReader};
use crate::metadata::settings_in_words;
use crate::run::CheckHistory;
use crate::{
    CandidateId, CandidateState, Contract, Metadata, Origin, Result, SettingPhrases, Settings,
    is_same,
};

const MOST_ROWS: u32 = 1000;
const MOST_CHARS: usize = 200;

/// A candidate's state as its latest checks have it. `:outdated` is [`CheckHistory::outdated_passes`].
pub(super) const CURRENT_STATE: &str = "iif(candidates.state = 'READY_FOR_HUMAN_REVIEW',
    coalesce((SELECT value FROM json_each(:outdated) WHERE key = candidates.id), candidates.state),
    candidates.state)";

#[derive(Debug, Clone, Deserialize, specta::Type)]
pub struct CandidateQuery {
    pub group: CandidateGroup,
    /// A part of the expression, in any case.
    pub text: String,
    pub by: CandidateColumn,
    pub descending: bool,
}

#[derive(Debug, Clone, Copy, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum CandidateGroup {
    All,
    Survivors,
    Unfinished,
    Archived,
    Invalid,
    Failed,
}

#[derive(Debug, Clone, Copy, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum CandidateColumn {
    Number,
    Expression,
    Sharpe,
    Fitness,
    Turnover,
    State,
    /// Those whose last move had the same reason come together.
    Reason,
}

#[derive(Debug, Clone, Copy, Deserialize, specta::Type)]
pub struct RowRange {
    pub offset: u32,
    /// No more than 1,000 are given.
    pub limit: u32,
}

#[derive(Debug, Serialize, specta::Type)]
pub struct ReportPage<Row> {
    pub rows: Vec<Row>,
    /// On all pages together.
    pub total: u32,
}

#[derive(Debug, Serialize, specta::Type)]
pub struct CandidateRow {
    pub id: CandidateId,
    /// Its place in the run, from 1.
    pub number: u32,
    /// Its start, if it is long.
    pub expression: String,
    /// The settings that set it apart in its run, by the names that an assistant gives them.
    #[serde(skip)]
    pub own_settings: String,
    /// The same for a person.
    pub settings_in_words: String,
    pub is_reused: bool,
    pub sharpe: Option<f64>,
    pub fitness: Option<f64>,
    pub turnover: Option<f64>,
    pub state: CandidateState,
    pub fate: String,
}

/// A missing metric goes last in both directions, and ties stay in the order of their numbers.
pub(super) fn of(
    reader: RunReader,
    query: &CandidateQuery,
    range: RowRange,
) -> Result<ReportPage<CandidateRow>> {
    reader.get()?;
    let (outdated, text) = (AsJson(CheckHistory::outdated_passes(reader)?), query.text.trim());
    let is_wanted = |state| query.group.holds(state);
    let wanted = CandidateState::sql_list(is_wanted);
    // An index can test only the stored state, which is out of date for nothing but a pass.
    let stored = CandidateState::sql_list(|state| {
        is_wanted(state) || state == CandidateState::ReadyForHumanReview
    });
    let matching = format!(
        "FROM candidates WHERE run_id = :run AND state IN {stored} AND {CURRENT_STATE} IN {wanted}
             AND (:text = '' OR instr(lower(expression), lower(:text)))"
    );
    let values = named_params! {":run": reader.id, ":outdated": outdated, ":text": text};
    let mut count = reader.db.prepare_cached(&format!("SELECT count(*) {matching}"))?;
    let total = count.query_one(values, |row| row.get(0))?;

    let (key, direction) = (query.by.sql(), if query.descending { "DESC" } else { "ASC" });
    let mut select = reader.db.prepare(&format!(
        "SELECT id {matching} ORDER BY {key} {direction} NULLS LAST, number {}",
        range.sql()
    ))?;
    let ids = select.query_map(values, |row| row.get(0))?;
    let rows = ids.map(|id| CandidateRow::of(reader, &id?)).collect::<Result<_>>()?;
    Ok(ReportPage { rows, total })
}

impl CandidateRow {
    pub(super) fn of(reader: RunReader, id: &CandidateId) -> Result<Self> {
        let candidate = reader.named(id)?;
        let Fate { state, words, .. } = Fate::of(reader, &candidate)?;
        let own = own_settings(&candidate, &reader.get()?.contract);
        let metrics = candidate.metrics.unwrap_or_default();
        Ok(Self {
            own_settings: settings_in_words(&own),
            settings_in_words: SettingPhrases::of(&own).joined(),
            is_reused: Origin::elsewhere(reader, id)?.is_some(),
            id: candidate.id,
            number: candidate.number,
            expression: candidate.proposal.expression.chars().take(MOST_CHARS).collect(),
            sharpe: metrics.sharpe,
            fitness: metrics.fitness,
            turnover: metrics.turnover,
            state,
            fate: words,
        })
    }
}

/// Those that its author gave. Of a whole set, as a repair has, only those that are not the defaults.
pub(super) fn own_settings(candidate: &Candidate, contract: &Contract) -> Settings {
    let given = &candidate.proposal.settings;
    let usual = Metadata::default().complete(&Settings::new(), &contract.cell, &contract.defaults);
    let is_whole = given.contains_key("delay");
    let is_usual = |name: &str, value| usual.get(name).is_some_and(|usual| is_same(usual, value));
    let own = given.iter().filter(|(name, value)| !(is_whole && is_usual(name, value)));
    own.map(|(name, value)| (name.clone(), value.clone())).collect()
}

impl RowRange {
    pub(crate) fn sql(self) -> String {
        format!("LIMIT {} OFFSET {}", self.limit.min(MOST_ROWS), self.offset)
    }
}

impl CandidateGroup {
    fn holds(self, state: CandidateState) -> bool {
        match self {
            Self::All => true,
            Self::Survivors => state.survives(),
            Self::Unfinished => state.is_unfinished(),
            Self::Archived => state == CandidateState::Archived,
            Self::Invalid => state == CandidateState::Invalid,
            Self::Failed => state == CandidateState::TerminalError,
        }
    }
}

impl CandidateColumn {
    fn sql(self) -> &'static str {
        match self {
            Self::Number => "number",
            Self::Expression => "expression",
            Self::Sharpe => "metrics ->> 'sharpe'",
            Self::Fitness => "metrics ->> 'fitness'",
            Self::Turnover => "metrics ->> 'turnover'",
            Self::State => CURRENT_STATE,
            Self::Reason => {
                "(SELECT decision ->> '$.reason_codes[0]' FROM decisions
                  WHERE run_id = :run AND candidate_id = candidates.id AND state IS NOT NULL
                  ORDER BY rowid DESC LIMIT 1)"
            }
        }
    }
}
