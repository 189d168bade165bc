//! A run's report, apart from its table of candidates.

use serde::Serialize;

use super::chart::search::against_luck;
use super::chart::{self, Chart};
use super::luck::Luck;
use super::scores::Score;
use crate::ledger::RunReader;
use crate::run::CheckHistory;
use crate::trials::TrialLog;
use crate::vocabulary::{Gate, Outcome};
use crate::{Contract, Lab, Result, RunKind, RunSummary, SearchReport, SettingPhrases, local};

#[derive(Debug, Serialize, specta::Type)]
pub struct RunReport {
    pub summary: RunSummary,
    /// The frozen contract, as labels and values.
    pub contract: Vec<(&'static str, String)>,
    pub funnel: Vec<(&'static str, u32)>,
    /// None for a search, which has its verdict instead.
    pub luck: Option<Luck>,
    pub search: Option<SearchReport>,
    /// None until there is a result.
    pub charts: Vec<Chart>,
}

/// How many decisions each gate has made, by outcome.
pub(super) struct Decisions(Vec<(Gate, Outcome, u32)>);

impl RunReport {
    pub(super) fn of(lab: &Lab, reader: RunReader) -> Result<Self> {
        let (summary, contract) = (RunSummary::of(lab, reader)?, reader.get()?.contract);
        let decisions = Decisions::in_funnel(reader)?;
        let repeats = decisions.count(Gate::G2Deduplication, Outcome::Reused);
        let mut funnel = vec![
            ("Proposed", summary.distinct_candidates + repeats),
            ("Without repeats", summary.distinct_candidates),
            ("Valid", decisions.count(Gate::G1StructuralValidity, Outcome::Pass)),
            ("With a result", decisions.count(Gate::G3ExecutionValidity, Outcome::Pass)),
            ("Strong", decisions.count(Gate::G4EarlyRouting, Outcome::Strong)),
        ];
        funnel.extend(match contract.kind {
            RunKind::Live { .. } => Some(("Passed every check", passing(reader)?)),
            RunKind::Replay | RunKind::Local(_) => None,
        });
        let mut facts = described(lab, &contract);
        if let Some(search) = SearchReport::of_run(reader)? {
            facts.splice(..0, search.terms.clone());
            let (charts, search) = (Vec::from_iter(against_luck(&search)), Some(search));
            return Ok(Self { summary, contract: facts, funnel, luck: None, search, charts });
        }
        let scores = Score::all(reader)?;
        let on_its_prices = match contract.kind {
            RunKind::Local(_) => Some(TrialLog(reader.db).count(&contract.dataset)?),
            RunKind::Replay | RunKind::Live { .. } => None,
        };
        let luck = Luck::of(&scores, contract.sample_years, on_its_prices);
        let charts = chart::all(reader, &scores, &contract.policies.routing, luck.as_ref())?;
        Ok(Self { summary, contract: facts, funnel, luck, search: None, charts })
    }
}

impl Decisions {
    pub(super) fn all(reader: RunReader) -> Result<Self> {
        reader
            .rows("SELECT gate, outcome, count(*) FROM decisions WHERE run_id = ? GROUP BY 1, 2")
            .map(Self)
    }

    /// The condition is that of the index `decisions_in_funnel`, which alone answers this.
    fn in_funnel(reader: RunReader) -> Result<Self> {
        let sql = "SELECT gate, outcome, count(*) FROM decisions
                   WHERE run_id = ? AND outcome IN ('PASS', 'STRONG', 'REUSED') GROUP BY 1, 2";
        reader.rows(sql).map(Self)
    }

    pub(super) fn count(&self, gate: Gate, outcome: Outcome) -> u32 {
        self.0.iter().find(|row| (row.0, row.1) == (gate, outcome)).map_or(0, |row| row.2)
    }

    pub(super) fn total(&self) -> u32 {
        self.0.iter().map(|(.., count)| count).sum()
    }
}

/// How many pass every check now, whatever they did before.
pub(super) fn passing(reader: RunReader) -> Result<u32> {
    let sql =
        "SELECT count(*) FROM candidates WHERE run_id = ? AND state = 'READY_FOR_HUMAN_REVIEW'";
    let passed: u32 = reader.db.query_one(sql, [reader.id], |row| row.get(0))?;
    Ok(passed - CheckHistory::outdated_passes(reader)?.len() as u32)
}

fn described(lab: &Lab, contract: &Contract) -> Vec<(&'static str, String)> {
    let policies = &contract.policies;
    let mut facts = vec![
        ("Dataset", contract.dataset.clone()),
        ("Cell", contract.cell.to_string()),
        ("Data type", contract.data_type.to_string()),
        ("Routing policy", policies.routing.version.clone()),
        ("Limit policy", policies.limits.version.clone()),
        ("Error taxonomy", policies.taxonomy.version.clone()),
        ("Adapter mode", contract.kind.mode().to_string()),
        ("Generator prompt", contract.generator_prompt.clone()),
        ("Repair prompt", contract.repair_prompt.clone()),
    ];
    let on = |is_on| if is_on { "on" } else { "off" }.to_owned();
    match &contract.kind {
        RunKind::Replay => {}
        RunKind::Live { check_strong } => facts.extend([
            ("Field snapshot", contract.field_snapshot.clone()),
            ("Operator snapshot", contract.operator_snapshot.clone()),
            ("Setting snapshot", contract.setting_snapshot.clone()),
            ("Check each strong candidate", on(*check_strong)),
            ("Repair", on(contract.repair)),
        ]),
        RunKind::Local(prices) => facts.extend([
            ("Version of the prices", prices.version.clone()),
            ("Days it may see", format!("{} to {}", prices.first_day, prices.last_day)),
            ("Hold-out", local::hold_out_in_words(lab, &contract.dataset)),
            ("Default settings", SettingPhrases::of(&contract.defaults).joined()),
            ("Engine", prices.engine.clone()),
            ("Repair", on(contract.repair)),
        ]),
    }
    facts
}
