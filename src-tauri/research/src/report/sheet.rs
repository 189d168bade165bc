//! The candidates, for a spreadsheet.

use alpha_base::spreadsheet::{self, as_text};

use super::CandidateView;
use crate::input::canonical_json;
use crate::metadata::setting_text;
use crate::{Judgement, RunSummary, SearchReport};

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

/// And those of a search that has been judged have these.
const JUDGED: [&str; 5] =
    ["verdict", "deflated_sharpe", "held_back_sharpe", "held_back_p", "passes"];

pub(super) fn render(
    summary: &RunSummary,
    candidates: &[CandidateView],
    search: Option<&SearchReport>,
) -> String {
    let judged = search.and_then(|search| Some((search.judgement.as_ref()?, &search.candidates)));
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
        let judged = judged.into_iter().flat_map(|(judgement, ids)| {
            let place = ids.iter().position(|id| id.as_ref() == Some(&one.id));
            place.map_or_else(Default::default, |place| judged_cells(judgement, place))
        });
        cells.into_iter().chain(basis).chain(judged).collect::<Vec<_>>()
    };
    let header: Vec<_> =
        HEADER.into_iter().chain(summary.basis.iter().flat_map(|_| BASIS)).collect();
    let header = [header, judged.iter().flat_map(|_| JUDGED).collect()].concat();
    spreadsheet::csv(&header, candidates.iter().map(row))
}

fn judged_cells(judgement: &Judgement, place: usize) -> [String; JUDGED.len()] {
    let finalist = &judgement.finalists[place];
    [
        judgement.verdict.to_string(),
        finalist.deflated_sharpe.to_string(),
        finalist.held_back.metrics.sharpe.to_string(),
        finalist.held_back.p.to_string(),
        finalist.passes.to_string(),
    ]
}
