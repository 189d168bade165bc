//! What a run found, from the ledger alone. The window and every export show this one report.

mod candidate;
mod chart;
mod html;
mod luck;
mod markdown;
mod sheet;
mod shortlist;
mod timeline;

use std::path::Path;

use alpha_base::files;
pub use candidate::CandidateView;
pub use chart::Chart;
use luck::Luck;
use serde::{Deserialize, Serialize};
pub use shortlist::Shortlisted;
pub use timeline::Timeline;

use crate::ledger::RunReader;
use crate::vocabulary::{Gate, Outcome};
use crate::{AdapterMode, CandidateState, Contract, Lab, Result, RunSummary};

#[derive(Debug, Serialize, specta::Type)]
pub struct RunReport {
    pub summary: RunSummary,
    /// The frozen contract, as labels and values.
    pub contract: Vec<(&'static str, String)>,
    pub funnel: Vec<(&'static str, u32)>,
    pub luck: Option<Luck>,
    /// None until there is a result.
    pub charts: Vec<Chart>,
    pub candidates: Vec<CandidateView>,
}

#[derive(
    Debug,
    Clone,
    Copy,
    Deserialize,
    specta::Type,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Format {
    Markdown,
    Csv,
    Html,
}

/// How many decisions each gate has made, by outcome.
struct Decisions(Vec<(Gate, Outcome, u32)>);

impl Lab {
    pub fn report(&self, id: &str) -> Result<RunReport> {
        self.read(|db| self.report_of(RunReader { db, id }))
    }

    /// Oldest first.
    pub fn candidates(&self, id: &str) -> Result<Vec<CandidateView>> {
        self.read(|db| CandidateView::all(RunReader { db, id }))
    }

    /// The same ledger gives the same bytes.
    pub fn render(&self, id: &str, format: Format) -> Result<String> {
        self.read(|db| {
            let reader = RunReader { db, id };
            let report = self.report_of(reader)?;
            Ok(match format {
                Format::Markdown => markdown::render(reader, &report)?,
                Format::Csv => sheet::render(&report),
                Format::Html => html::render(&report, &markdown::render(reader, &report)?),
            })
        })
    }

    pub fn export(&self, id: &str, format: Format, to: &Path) -> Result<()> {
        self.refuse_own_file(to)?;
        Ok(files::write_atomically(to, self.render(id, format)?)?)
    }

    fn report_of(&self, reader: RunReader) -> Result<RunReport> {
        let (summary, contract) = (self.summary(reader)?, reader.get()?.contract);
        let (candidates, decisions) = (CandidateView::all(reader)?, Decisions::of(reader)?);
        let luck = Luck::of(&candidates, contract.sample_years);
        let mut funnel = vec![
            (
                "Proposed",
                summary.distinct_candidates
                    + decisions.count(Gate::G2Deduplication, Outcome::Reused),
            ),
            ("Distinct", summary.distinct_candidates),
            ("Valid", decisions.count(Gate::G1StructuralValidity, Outcome::Pass)),
            ("With a result", decisions.count(Gate::G3ExecutionValidity, Outcome::Pass)),
            ("Strong by local routing", decisions.count(Gate::G4EarlyRouting, Outcome::Strong)),
        ];
        if contract.adapter_mode == AdapterMode::Live {
            funnel.push(("Passed every check", passing(&candidates)));
        }
        let charts = chart::all(&candidates, &contract.policies.routing, luck.as_ref());
        Ok(RunReport { summary, contract: described(&contract), funnel, luck, charts, candidates })
    }
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Markdown => "md",
            Self::Csv => "csv",
            Self::Html => "html",
        }
    }
}

impl Decisions {
    fn of(reader: RunReader) -> Result<Self> {
        let mut count = reader.db.prepare_cached(
            "SELECT gate, outcome, count(*) FROM decisions WHERE run_id = ? GROUP BY 1, 2",
        )?;
        Ok(Self(count.query_map([reader.id], |row| row.try_into())?.collect::<Result<_, _>>()?))
    }

    fn count(&self, gate: Gate, outcome: Outcome) -> u32 {
        self.0.iter().find(|row| (row.0, row.1) == (gate, outcome)).map_or(0, |row| row.2)
    }
}

/// How many pass every check now, whatever they did before.
fn passing(candidates: &[CandidateView]) -> u32 {
    candidates.iter().filter(|one| one.state == CandidateState::ReadyForHumanReview).count() as u32
}

fn described(contract: &Contract) -> Vec<(&'static str, String)> {
    let policies = &contract.policies;
    let mut facts = vec![
        ("Dataset", contract.dataset.clone()),
        ("Cell", contract.cell.to_string()),
        ("Data type", contract.data_type.to_string()),
        ("Routing policy", policies.routing.version.clone()),
        ("Limit policy", policies.limits.version.clone()),
        ("Error taxonomy", policies.taxonomy.version.clone()),
        ("Adapter mode", contract.adapter_mode.to_string()),
        ("Generator prompt", contract.generator_prompt.clone()),
        ("Repair prompt", contract.repair_prompt.clone()),
    ];
    if contract.adapter_mode == AdapterMode::Live {
        let on = |is_on| if is_on { "on" } else { "off" }.to_owned();
        facts.extend([
            ("Field snapshot", contract.field_snapshot.clone()),
            ("Operator snapshot", contract.operator_snapshot.clone()),
            ("Setting snapshot", contract.setting_snapshot.clone()),
            ("Check each strong candidate", on(contract.check_strong)),
            ("Repair", on(contract.repair)),
        ]);
    }
    facts
}
