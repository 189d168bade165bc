//! A search of the library, as SQL.

use rusqlite::types::Value;
use serde::{Deserialize, Serialize};

use crate::{ResearchError, Result, RunId};

/// A local run's trials are here as its candidates, and a search's finalists as its trials.
pub(super) const TRIES: &str = "(
    SELECT 0 AS is_trial, candidates.rowid AS row, expression, run_id,
           metrics ->> 'sharpe' AS sharpe, metrics ->> 'fitness' AS fitness, metrics ->> 'turnover' AS turnover,
           (SELECT max(sent_at) FROM simulation_attempts WHERE candidate_id = candidates.id) AS at
    FROM candidates
    WHERE (metrics IS NOT NULL OR state = 'TERMINAL_ERROR')
      AND id NOT IN (SELECT candidate_id FROM reused_results WHERE origin ->> 'run_id' = run_id)
    UNION ALL
    SELECT 1, id, expression, run_id, sharpe, fitness, turnover, at FROM trials WHERE origin != 'run')";

const MOST_NAMES: usize = 20;

/// What is left empty narrows nothing.
#[derive(Debug, Clone, Default, Deserialize, specta::Type)]
pub struct LibraryQuery {
    /// A part of the expression or of its note, in any case.
    pub text: String,
    /// Whole names, between commas or spaces. An expression must use them all.
    pub fields: String,
    pub operators: String,
    pub least_sharpe: Option<f64>,
    pub least_fitness: Option<f64>,
    /// A fraction.
    pub most_turnover: Option<f64>,
    pub run: Option<RunId>,
    pub results: Option<ResultsFrom>,
    pub starred: bool,
    pub by: LibraryColumn,
    pub descending: bool,
}

#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    Deserialize,
    specta::Type,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum LibraryColumn {
    Expression,
    #[default]
    Sharpe,
    Fitness,
    Turnover,
    At,
}

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    specta::Type,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum ResultsFrom {
    Brain,
    Local,
    Replay,
}

impl LibraryQuery {
    /// From `FROM` on, with the values of its parameters.
    pub(super) fn sql(&self) -> Result<(String, Vec<Value>)> {
        let (mut sql, mut values) = (format!("FROM {TRIES} WHERE 1"), Vec::new());
        let mut and = |condition: &str, value: Value| {
            values.push(value);
            sql += &format!(" AND ({})", condition.replace('?', &format!("?{}", values.len())));
        };
        let text = self.text.trim();
        if !text.is_empty() {
            let condition = "instr(lower(expression), lower(?)) OR expression IN
                (SELECT expression FROM expression_notes WHERE instr(lower(note), lower(?)))";
            and(condition, text.to_owned().into());
        }
        for (list, what, follower) in
            [(&self.fields, "The fields", "[^a-z0-9_(]"), (&self.operators, "The operators", "(")]
        {
            // LIKE is quick, and leaves few for the exact test.
            let uses = format!(
                "expression LIKE '%' || ? || '%' AND ' ' || replace(lower(expression), ' ', '') || ' '
                     GLOB '*[^a-z0-9_]' || ? || '{follower}*'"
            );
            names(list, what)?.into_iter().for_each(|name| and(&uses, name.into()));
        }
        for (condition, limit) in [
            ("sharpe >= ?", self.least_sharpe),
            ("fitness >= ?", self.least_fitness),
            ("turnover <= ?", self.most_turnover),
        ] {
            limit.into_iter().for_each(|limit| and(condition, limit.into()));
        }
        if let Some(run) = &self.run {
            and("run_id = ?", run.to_string().into());
        }
        if let Some(results) = self.results {
            let mode = match results {
                ResultsFrom::Brain => "live",
                ResultsFrom::Local => "local",
                ResultsFrom::Replay => "replay",
            };
            let condition = "iif(is_trial, ? = 'local',
                run_id IN (SELECT id FROM runs WHERE contract ->> 'adapter_mode' = ?))";
            and(condition, mode.to_owned().into());
        }
        if self.starred {
            let condition =
                "expression IN (SELECT expression FROM expression_notes WHERE starred = ?)";
            and(condition, true.into());
        }
        Ok((sql, values))
    }

    pub(super) fn order(&self) -> String {
        let direction = if self.descending { "DESC" } else { "ASC" };
        format!("ORDER BY {} {direction} NULLS LAST, is_trial, row", self.by)
    }
}

fn names(list: &str, what: &str) -> Result<Vec<String>> {
    let names: Vec<_> = list.split([',', ';', ' ']).filter(|name| !name.is_empty()).collect();
    let is_name = |name: &str| name.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'_');
    match names.iter().find(|name| !is_name(name) || name.len() > 200) {
        Some(other) => Err(ResearchError::bad(what, format!("`{other:.60}` is not a name"))),
        None if names.len() > MOST_NAMES => {
            Err(ResearchError::bad(what, format!("there are over {MOST_NAMES}")))
        }
        None => Ok(names.into_iter().map(str::to_ascii_lowercase).collect()),
    }
}
