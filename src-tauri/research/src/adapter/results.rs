//! What a simulation and a platform check give, in one form whatever the adapter.

use alpha_base::secrets;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{AlphaId, CheckStatus, ErrorClass};

const REQUEST: &str = "PLATFORM_CHECK_REQUEST";

/// Each day's date, and the profit up to it.
pub type Pnl = Vec<(jiff::civil::Date, f64)>;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SimulationResult {
    pub completed: bool,
    pub metrics: Option<Metrics>,
    pub external_alpha_id: Option<AlphaId>,
    /// If it is not completed and has none, its outcome is unknown.
    pub error_class: Option<ErrorClass>,
    pub error_message: Option<String>,
    pub raw_artifact_ref: Option<String>,
}

/// A missing metric is not 0.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(deny_unknown_fields)]
pub struct Metrics {
    pub sharpe: Option<f64>,
    pub fitness: Option<f64>,
    pub turnover: Option<f64>,
    #[serde(default)]
    #[specta(skip)]
    pub extra: Map<String, Value>,
}

/// One of the platform's checks. A name may occur twice.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(rename = "PlatformCheck")]
pub struct Check {
    pub name: String,
    pub status: CheckStatus,
    pub message: Option<String>,
    /// As text, since neither is always a number.
    pub limit: Option<String>,
    pub value: Option<String>,
    /// The keys that are not known here.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    #[specta(skip)]
    pub extra: Map<String, Value>,
}

impl SimulationResult {
    pub fn of(sharpe: f64, fitness: f64, turnover: f64) -> Self {
        let [sharpe, fitness, turnover] = [sharpe, fitness, turnover].map(Some);
        let metrics = Metrics { sharpe, fitness, turnover, extra: Map::new() };
        Self { completed: true, metrics: Some(metrics), ..Self::default() }
    }

    pub fn failed(class: ErrorClass) -> Self {
        Self { error_class: Some(class), ..Self::default() }
    }

    pub fn saying(self, message: impl Into<String>) -> Self {
        Self { error_message: Some(message.into()).filter(|said| !said.is_empty()), ..self }
    }

    pub(crate) fn redact(&mut self) {
        for text in [&mut self.error_message, &mut self.raw_artifact_ref].into_iter().flatten() {
            *text = secrets::redact(text).into();
        }
        self.metrics.iter_mut().for_each(|metrics| secrets::redact_object(&mut metrics.extra));
    }
}

impl Check {
    /// Stands in for the checks of a request that gave none.
    pub fn of_request(status: CheckStatus, message: impl Into<String>) -> Self {
        Self {
            name: REQUEST.into(),
            status,
            message: Some(message.into()),
            limit: None,
            value: None,
            extra: Map::new(),
        }
    }

    /// The one that counts most against the candidate. No check of the alpha at all is not a pass.
    pub(crate) fn worst(checks: &[Self]) -> CheckStatus {
        Self::counted(checks).map(|check| check.status).max().unwrap_or(CheckStatus::Pending)
    }

    pub(crate) fn names(checks: &[Self], status: CheckStatus) -> Vec<String> {
        let matching = Self::counted(checks).filter(|check| check.status == status);
        matching.map(|check| check.name.clone()).collect()
    }

    pub(crate) fn is_unanswered(checks: &[Self]) -> bool {
        checks.iter().all(|check| check.name == REQUEST)
    }

    /// An allowance of submissions, such as `REGULAR_SUBMISSION`, fails every alpha once it is spent.
    pub(crate) fn is_of_the_account(&self) -> bool {
        self.name.ends_with("_SUBMISSION")
    }

    pub(crate) fn says_submitted(&self) -> bool {
        self.name == "ALREADY_SUBMITTED"
    }

    pub(crate) fn is_of_the_alpha(&self) -> bool {
        self.name != REQUEST && self.counts()
    }

    fn counts(&self) -> bool {
        !self.is_of_the_account() && !self.says_submitted()
    }

    fn counted(checks: &[Self]) -> impl Iterator<Item = &Self> {
        checks.iter().filter(|check| check.counts())
    }
}
