//! Results as columns and rows of rounded figures, within one page.

use alpha_prices::SetName;
use alpha_research::{
    AdapterMode, BacktestSet, Basis, Finding, Measured, RunId, RunStatus, RunSummary, SettingsForm,
};
use jiff::civil::Date;
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::assistant::page::{PAGE_CHARS, json_chars};

pub(super) const METRICS: [&str; 6] =
    ["sharpe", "fitness", "turnover", "returns", "drawdown", "margin"];
/// Those that every kind of run has.
pub(super) const RUN_METRICS: [&str; 3] = ["sharpe", "fitness", "turnover"];

/// The rest of a page is for what the rows rest on.
const ROWS_CHARS: usize = PAGE_CHARS - 1500;
/// The caller has the whole expression, and the rows are in its order.
const ECHO_CHARS: usize = 60;
const DIGITS: usize = 3;

#[derive(Debug, Serialize)]
pub(super) struct Rows {
    columns: Vec<&'static str>,
    rows: Vec<Vec<Value>>,
    #[serde(flatten)]
    paging: Option<Paging>,
}

#[derive(Debug, Serialize)]
pub(super) struct Paging {
    total: u32,
    next_offset: Option<u32>,
}

/// Without the set's fields, which may be hundreds.
#[derive(Debug, Serialize)]
pub(super) struct PricesBrief {
    name: SetName,
    synthetic: bool,
    first_day: Date,
    last_day: Date,
    trials: u32,
    luck_sharpe: f64,
    openings: u32,
}

#[derive(Debug, Serialize)]
pub(super) struct RunBrief {
    run_id: RunId,
    name: Option<String>,
    kind: AdapterMode,
    status: RunStatus,
    standing: String,
    dataset: String,
    synthetic: bool,
    /// The prices, period and fill of a local run.
    #[serde(skip_serializing_if = "Option::is_none")]
    local: Option<Basis>,
    candidates: u32,
    survivors: u32,
}

impl Rows {
    /// One row for each expression, whose last cell is cut if the page would not hold it.
    pub(super) fn answering(
        expressions: &[String],
        columns: &[&'static str],
        rows: impl IntoIterator<Item = Vec<Value>>,
    ) -> Self {
        let share = ROWS_CHARS / expressions.len();
        let row = |(expression, mut cells): (&String, Vec<Value>)| {
            cells.insert(0, cut(expression, ECHO_CHARS).into());
            let over = json_chars(&cells).saturating_sub(share);
            if let Some(Value::String(note)) = cells.last_mut().filter(|_| over > 0) {
                *note = cut(note, note.chars().count().saturating_sub(over).max(ECHO_CHARS));
            }
            cells
        };
        let rows = expressions.iter().zip(rows).map(row).collect();
        Self { columns: [&["expression"], columns].concat(), rows, paging: None }
    }

    pub(super) fn of_batch(
        expressions: &[String],
        results: &[Result<Measured, Vec<Finding>>],
    ) -> Self {
        let row = |result: &Result<Measured, Vec<Finding>>| {
            let (metrics, note) = match result {
                Ok(Measured { metrics, from, to, settings }) => {
                    (json!(metrics), format!("{from} to {to}, {}", settings.fill).into())
                }
                Err(findings) => (Value::Null, findings_in_words(findings)),
            };
            metric_cells(&metrics, &METRICS).chain([note]).collect()
        };
        Self::answering(expressions, &[&METRICS[..], &["note"]].concat(), results.iter().map(row))
    }

    pub(super) fn page(
        columns: Vec<&'static str>,
        rows: impl IntoIterator<Item = Vec<Value>>,
        offset: u32,
        total: u32,
    ) -> Self {
        let (rows, paging) = fitting(rows, offset, total);
        Self { columns, rows, paging: Some(paging) }
    }
}

/// As many as a page holds, and at least one. They start at `offset` of `total`.
pub(super) fn fitting<T: Serialize>(
    rows: impl IntoIterator<Item = T>,
    offset: u32,
    total: u32,
) -> (Vec<T>, Paging) {
    let mut chars = 0;
    let fits = |row: &T| {
        let is_first = chars == 0;
        chars += json_chars(row) + 1;
        is_first || chars <= ROWS_CHARS
    };
    let rows: Vec<_> = rows.into_iter().take_while(fits).collect();
    let next_offset = Some(offset.saturating_add(rows.len() as u32)).filter(|&next| next < total);
    (rows, Paging { total, next_offset })
}

pub(super) fn metric_cells(metrics: &Value, names: &[&str]) -> impl Iterator<Item = Value> {
    let rounded = |figure: f64| format!("{figure:.*e}", DIGITS - 1).parse::<f64>().ok();
    names.iter().map(move |name| metrics[name].as_f64().and_then(rounded).into())
}

/// Those that are not the defaults, as a call would give them.
pub(super) fn unusual(settings: &SettingsForm) -> Value {
    let (given, usual) = (json!(settings), json!(SettingsForm::default()));
    let entries = given.as_object().into_iter().flatten();
    let entries = entries.filter(|(name, value)| usual[name] != **value);
    entries.map(|(name, value)| (name.clone(), value.clone())).collect::<Map<_, _>>().into()
}

pub(super) fn findings_in_words(findings: &[Finding]) -> Value {
    let words = |finding: &Finding| match finding.is_error() {
        true => finding.to_string(),
        false => format!("(warning) {finding}"),
    };
    findings.iter().map(words).reduce(|all, next| format!("{all} | {next}")).into()
}

pub(super) fn cut(text: &str, chars: usize) -> String {
    match text.char_indices().nth(chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

impl From<BacktestSet> for PricesBrief {
    fn from(set: BacktestSet) -> Self {
        let BacktestSet {
            name, synthetic, first_day, last_day, trials, luck_sharpe, openings, ..
        } = set;
        Self { name, synthetic, first_day, last_day, trials, luck_sharpe, openings }
    }
}

impl From<RunSummary> for RunBrief {
    fn from(run: RunSummary) -> Self {
        Self {
            run_id: run.run_id,
            name: run.name,
            kind: run.adapter_mode,
            status: run.status,
            standing: run.status_text,
            dataset: run.dataset,
            synthetic: run.synthetic,
            local: run.basis,
            candidates: run.distinct_candidates,
            survivors: run.survivors,
        }
    }
}
