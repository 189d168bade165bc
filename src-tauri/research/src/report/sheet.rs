//! The candidates, for a spreadsheet.

use alpha_base::spreadsheet::{self, as_text};

use super::CandidateView;
use crate::RunSummary;
use crate::input::canonical_json;

const HEADER: [&str; 15] = [
    "number",
    "expression",
    "state",
    "sharpe",
    "fitness",
    "turnover",
    "reason_codes",
    "fate",
    "mechanism_claim",
    "settings",
    "id",
    "parent_candidate_id",
    "changed_dimension",
    "fingerprint",
    "results",
];

pub(super) fn render(summary: &RunSummary, candidates: &[CandidateView]) -> String {
    let results =
        if summary.synthetic { "synthetic".into() } else { summary.adapter_mode.to_string() };
    let row = |one: &CandidateView| {
        let text = |cell: &str| as_text(cell).into_owned();
        let optional = |cell: Option<&str>| cell.map(text).unwrap_or_default();
        let [sharpe, fitness, turnover] =
            one.headline_metrics().map(|metric| metric.map(|n| n.to_string()).unwrap_or_default());
        [
            one.number.to_string(),
            text(&one.expression),
            one.state.to_string(),
            sharpe,
            fitness,
            turnover,
            one.reason_codes.iter().map(<&str>::from).collect::<Vec<_>>().join(" "),
            text(&one.fate),
            text(&one.mechanism_claim),
            canonical_json(&one.settings),
            text(one.id.as_ref()),
            optional(one.parent_candidate_id.as_ref().map(AsRef::as_ref)),
            optional(one.changed_dimension.as_deref()),
            text(&one.fingerprint),
            results.clone(),
        ]
    };
    spreadsheet::csv(&HEADER, candidates.iter().map(row))
}
