//! What a run freezes when it is created.

use std::fmt;
use std::num::NonZeroU32;

use alpha_fastexpr::{Finding, IDENTITY_VERSION};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::kind::{RunKind, StoredContract};
use crate::input::{canonical_json, hash};
use crate::ledger::Identity;
use crate::metadata::is_same;
use crate::roles::{GENERATOR, REPAIR_PLANNER};
use crate::{DataType, ErrorClass, Metadata, Policies, ResearchError, Result, Settings};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(into = "StoredContract", try_from = "StoredContract")]
pub struct Contract {
    /// For a local run, the name of its price set.
    pub dataset: String,
    pub cell: Cell,
    pub data_type: DataType,
    pub kind: RunKind,
    pub field_snapshot: String,
    pub operator_snapshot: String,
    pub setting_snapshot: String,
    pub generator_prompt: String,
    pub repair_prompt: String,
    pub policies: Policies,
    /// For the settings that a person's candidates leave out.
    pub defaults: Settings,
    /// The length of the backtest. It is used only to say what luck could do.
    pub sample_years: f64,
    /// Weak candidates, and those that fail a platform check, get children from the model.
    pub repair: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename = "RunCell")]
pub struct Cell {
    pub region: String,
    pub universe: String,
    pub delay: u32,
}

impl Contract {
    pub const USUAL_SAMPLE_YEARS: f64 = 5.0;

    /// A replay with the built-in policies.
    pub fn new(dataset: &str, cell: Cell) -> Self {
        Self {
            dataset: dataset.trim().into(),
            cell: Cell {
                region: cell.region.trim().into(),
                universe: cell.universe.trim().into(),
                ..cell
            },
            data_type: DataType::Matrix,
            kind: RunKind::Replay,
            field_snapshot: "fixture-fields.v1".into(),
            operator_snapshot: "fixture-operators.v1".into(),
            setting_snapshot: "fixture-settings.v1".into(),
            generator_prompt: GENERATOR.version.into(),
            repair_prompt: REPAIR_PLANNER.version.into(),
            policies: Policies::default(),
            defaults: Settings::new(),
            sample_years: Self::USUAL_SAMPLE_YEARS,
            repair: false,
        }
    }

    /// With room for this many candidates.
    pub fn sized_for(mut self, candidates: NonZeroU32) -> Self {
        self.policies.limits = self.policies.limits.sized_for(candidates);
        self
    }

    /// Live, with the three parts of its metadata named by their content.
    pub(super) fn live_on(self, metadata: &Metadata, check_strong: bool) -> Self {
        let name = |kind: &str, payload: Value| {
            let Cell { region, universe, delay } = &self.cell;
            let content = json!({
                "kind": kind.to_uppercase(), "dataset_id": self.dataset, "region": region,
                "universe": universe, "delay": delay, "data_type": self.data_type, "payload": payload,
            });
            format!("live-{kind}-{:.20}", hash(canonical_json(&content)))
        };
        Self {
            kind: RunKind::Live { check_strong },
            field_snapshot: name("fields", json!([metadata.fields, metadata.field_notes])),
            operator_snapshot: name("operators", json!(metadata.operator_definitions)),
            setting_snapshot: name("settings", json!(metadata.settings)),
            ..self
        }
    }

    /// One bad default would make every candidate invalid, and a frozen one cannot be corrected.
    pub(super) fn check_defaults(&self, metadata: &Metadata) -> Result<()> {
        let faults = [metadata.check(&self.defaults), metadata.misshapen(&self.defaults)].concat();
        faults
            .first()
            .map_or(Ok(()), |fault| Err(ResearchError::bad("A simulation setting", fault)))
    }

    pub(super) fn check(&self) -> Result<()> {
        for (name, text) in [
            ("dataset", &self.dataset),
            ("region", &self.cell.region),
            ("universe", &self.cell.universe),
        ] {
            if !(1..=200).contains(&text.len()) || text.contains(char::is_control) {
                return Err(ResearchError::bad(
                    format!("The {name}"),
                    "it must be one line of 1 to 200 characters",
                ));
            }
        }
        if !(0.01..=200.0).contains(&self.sample_years) {
            return Err(ResearchError::bad(
                "The sample's length",
                "it must be from 0.01 to 200 years",
            ));
        }
        let unresolved = &self.policies.taxonomy.unresolved;
        let keeps_doubt = [ErrorClass::Pending, ErrorClass::Unknown]
            .iter()
            .all(|class| unresolved.contains(class));
        match self.kind {
            RunKind::Live { .. } if !keeps_doubt => Err(ResearchError::bad(
                "The error taxonomy",
                "a live run must leave PENDING and UNKNOWN unresolved, or it could spend its quota twice",
            )),
            RunKind::Replay | RunKind::Live { .. } | RunKind::Local(_) => Ok(()),
        }
    }
}

impl Default for Cell {
    fn default() -> Self {
        Self { region: "USA".into(), universe: "TOP3000".into(), delay: 1 }
    }
}

impl Cell {
    pub(crate) fn settings(&self) -> [(&'static str, Value); 3] {
        [
            ("region", self.region.clone().into()),
            ("universe", self.universe.clone().into()),
            ("delay", self.delay.into()),
        ]
    }

    pub(crate) fn contradictions(&self, settings: &Settings) -> Vec<Finding> {
        let other = self.settings().into_iter().filter_map(|(key, ours)| {
            let theirs = settings.get(key).filter(|theirs| !is_same(theirs, &ours))?;
            Some(Finding::of_setting(format!(
                "{key} is {:.80}, but this run's is {ours}",
                theirs.to_string()
            )))
        });
        other.collect()
    }

    /// Text that does not parse is identified as it is. Stating the cell in the settings or leaving
    /// it out makes no difference.
    pub(crate) fn identify(&self, expression: &str, settings: Settings) -> Identity {
        let expression = match alpha_fastexpr::canonical(expression) {
            Some(tree) => format!("tree:{tree}"),
            None => format!("text:{expression}"),
        };
        let mut own = settings.clone();
        own.retain(|key, value| {
            !self.settings().iter().any(|(name, ours)| key == name && is_same(value, ours))
        });
        let content = format!("{IDENTITY_VERSION}\x1f{expression}\x1f{}", canonical_json(&own));
        Identity {
            version: IDENTITY_VERSION.into(),
            settings,
            fingerprint: hash(format!(
                "{content}\x1f{}\x1f{}\x1f{}",
                self.region, self.universe, self.delay
            )),
            content_hash: hash(content),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} / {} / delay {}", self.region, self.universe, self.delay)
    }
}
