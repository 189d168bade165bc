//! The table of trials. It works on any connection, so a trial commits with whatever it belongs to.

use alpha_backtest::Metrics;
use alpha_base::sqlite::AsJson;
use jiff::Timestamp;
use rusqlite::types::FromSqlError;
use rusqlite::{Connection, OptionalExtension, Row, params};
use sha2::{Digest, Sha256};

use super::{Trial, TrialId, TrialOrigin, TrialSetup};
use crate::{Result, input};

/// Selects what [`read_trial`] reads.
pub(crate) const SELECT_TRIALS: &str = "
    SELECT trials.id, at, expression, prices, version, synthetic, last_day, settings, engine,
           origin, run_id, ordinal, sharpe, fitness, turnover, returns, drawdown, margin
    FROM trials JOIN trial_setups ON trial_setups.id = setup";

#[derive(Clone, Copy)]
pub(crate) struct TrialLog<'a>(pub &'a Connection);

impl TrialLog<'_> {
    /// Each place in a run or a search is recorded once, so resuming one counts nothing twice.
    pub(crate) fn record(
        self,
        setup: &TrialSetup,
        origin: &TrialOrigin,
        expression: &str,
        metrics: Option<&Metrics>,
    ) -> Result<TrialId> {
        if let Some(recorded) = self.recorded_for(origin)? {
            return Ok(recorded);
        }
        let setup = match self.find_setup(setup)? {
            Some(known) => known,
            None => self.add_setup(setup)?,
        };
        let (run, ordinal) = origin.place().unzip();
        let metric = |of: fn(&Metrics) -> f64| metrics.map(of);
        let row = params![
            setup,
            identity(expression),
            expression,
            Timestamp::now(),
            <&str>::from(origin),
            run,
            ordinal,
            metric(|metrics| metrics.sharpe),
            metrics.and_then(|metrics| metrics.fitness),
            metric(|metrics| metrics.turnover),
            metric(|metrics| metrics.returns),
            metric(|metrics| metrics.drawdown),
            metric(|metrics| metrics.margin),
        ];
        let insert = "INSERT INTO trials VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
        Ok(TrialId(self.0.prepare_cached(insert)?.insert(row)? as u32))
    }

    /// Every trial ever made on that set, in any of its versions.
    pub(crate) fn count(self, prices: &str) -> Result<u32> {
        let count = "SELECT count(*) FROM trial_setups CROSS JOIN trials ON setup = trial_setups.id
                     WHERE prices = ?";
        Ok(self.0.prepare_cached(count)?.query_one([prices], |row| row.get(0))?)
    }

    /// The earliest result of the same expression, however it was spelt, with the same setup.
    pub(crate) fn twin(self, setup: &TrialSetup, expression: &str) -> Result<Option<Trial>> {
        let Some(setup) = self.find_setup(setup)? else { return Ok(None) };
        let mut select = self.0.prepare_cached(&format!(
            "{SELECT_TRIALS} WHERE setup = ? AND identity = ? AND sharpe IS NOT NULL
             ORDER BY trials.id LIMIT 1"
        ))?;
        Ok(select.query_one((setup, identity(expression)), read_trial).optional()?)
    }

    pub(crate) fn get(self, id: TrialId) -> Result<Option<Trial>> {
        let mut select = self.0.prepare_cached(&format!("{SELECT_TRIALS} WHERE trials.id = ?"))?;
        Ok(select.query_one([id], read_trial).optional()?)
    }

    fn recorded_for(self, origin: &TrialOrigin) -> Result<Option<TrialId>> {
        let Some((run, ordinal)) = origin.place() else { return Ok(None) };
        let mut select = self.0.prepare_cached(
            "SELECT id FROM trials WHERE run_id = ? AND origin = ? AND ordinal = ?",
        )?;
        Ok(select.query_one((run, <&str>::from(origin), ordinal), |row| row.get(0)).optional()?)
    }

    fn find_setup(self, setup: &TrialSetup) -> Result<Option<i64>> {
        let TrialSetup { prices, version, last_day, settings, engine, .. } = setup;
        let mut select = self.0.prepare_cached(
            "SELECT id FROM trial_setups
             WHERE (prices, version, last_day, settings, engine) = (?, ?, ?, ?, ?)",
        )?;
        let key = (prices, version, last_day, input::canonical_json(settings), engine);
        Ok(select.query_one(key, |row| row.get(0)).optional()?)
    }

    fn add_setup(self, setup: &TrialSetup) -> Result<i64> {
        let TrialSetup { prices, version, synthetic, last_day, settings, engine } = setup;
        let row = (prices, version, synthetic, last_day, input::canonical_json(settings), engine);
        let insert = "INSERT INTO trial_setups VALUES (NULL, ?, ?, ?, ?, ?, ?)";
        Ok(self.0.prepare_cached(insert)?.insert(row)?)
    }
}

pub(crate) fn read_trial(row: &Row) -> rusqlite::Result<Trial> {
    let place = Option::zip(row.get("run_id")?, row.get("ordinal")?);
    let origin = TrialOrigin::from_columns(row.get_ref("origin")?.as_str()?, place);
    Ok(Trial {
        id: row.get("id")?,
        at: row.get("at")?,
        expression: row.get("expression")?,
        setup: TrialSetup {
            prices: row.get("prices")?,
            version: row.get("version")?,
            synthetic: row.get("synthetic")?,
            last_day: row.get("last_day")?,
            settings: row.get::<_, AsJson<_>>("settings")?.0,
            engine: row.get("engine")?,
        },
        origin: origin.ok_or(FromSqlError::InvalidType)?,
        metrics: read_metrics(row)?,
    })
}

pub(crate) fn read_metrics(row: &Row) -> rusqlite::Result<Option<Metrics>> {
    let Some(sharpe) = row.get("sharpe")? else { return Ok(None) };
    Ok(Some(Metrics {
        sharpe,
        fitness: row.get("fitness")?,
        turnover: row.get("turnover")?,
        returns: row.get("returns")?,
        drawdown: row.get("drawdown")?,
        margin: row.get("margin")?,
    }))
}

fn identity(expression: &str) -> Vec<u8> {
    let canonical = alpha_fastexpr::canonical(expression);
    Sha256::digest(canonical.as_deref().unwrap_or(expression))[..16].into()
}
