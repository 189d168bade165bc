//! The candidates, for a spreadsheet.

use alpha_base::spreadsheet::{self, as_text};

use super::CandidateView;
use crate::RunSummary;
use crate::input::canonical_json;
use crate::metadata::setting_text;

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

/// Local results have these too.
const BASIS: [&str; 4] = ["prices", "prices_version", "period", "fill"];

pub(super) fn render(summary: &RunSummary, candidates: &[CandidateView]) -> String {
    let results = match (&summary.basis, summary.synthetic) {
        (Some(_), true) => "local, synthetic".into(),
        (Some(_), false) => "local".into(),
        (None, true) => "synthetic".into(),
        (None, false) => summary.adapter_mode.to_string(),
    };
    let row = |one: &CandidateView| {
        let text = |cell: &str| as_text(cell).into_owned();
        let optional = |cell: Option<&str>| cell.map(text).unwrap_or_default();
        let [sharpe, fitness, turnover] =
            one.headline_metrics().map(|metric| metric.map(|n| n.to_string()).unwrap_or_default());
        let basis = summary.basis.iter().flat_map(|basis| {
            let fill = one.settings.get("fill").map(setting_text).unwrap_or_else(|| basis.fill());
            [text(&basis.prices), text(&basis.version), basis.period(), text(&fill)]
        });
        let cells = [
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
        ];
        cells.into_iter().chain(basis).collect::<Vec<_>>()
    };
    let header: Vec<_> =
        HEADER.into_iter().chain(summary.basis.iter().flat_map(|_| BASIS)).collect();
    spreadsheet::csv(&header, candidates.iter().map(row))
}
