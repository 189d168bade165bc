//! Proposals from a spreadsheet: a column of expressions, and perhaps others for claims and settings.

use alpha_base::spreadsheet;
use regex::Regex;
use serde_json::{Map, Value, json};

use super::list::MAX_ENTRIES;
use crate::Proposal;
use crate::metadata::setting_named;

const SEPARATORS: [u8; 4] = *b",;\t|";
/// For a single column, whose expressions hold commas and semicolons of their own.
const NO_SEPARATOR: u8 = 0x1f;
/// How far down a title may push the header.
const HEADER_WITHIN: usize = 20;
const PROPOSAL_KEYS: [&str; 9] = [
    "expression",
    "settings",
    "mechanism_claim",
    "uncertainty",
    "source_method_card_ids",
    "parent_candidate_id",
    "generation_number",
    "changed_dimension",
    "change_reason",
];

/// A report's CSV has these, and its lineage is that of another run.
const OF_A_REPORT: [&str; 2] = ["id", "fingerprint"];
const LINEAGE: [&str; 2] = ["parent_candidate_id", "changed_dimension"];

type Row = (u64, Vec<String>);

pub(super) struct Table {
    pub entries: Vec<(String, Proposal)>,
    pub ignored_columns: Vec<String>,
}

enum Column {
    Part(&'static str),
    Setting(&'static str),
    Ignored,
    /// A cell here has spilled over from the one before.
    Unnamed,
}

pub(super) fn is_heading(cell: &str) -> bool {
    matches!(&*key_of(cell), "expression" | "expressions")
}

pub(super) fn read(text: &str) -> Result<Table, String> {
    let is_header = |(_, cells): &Row| cells.iter().any(|cell| is_heading(cell));
    let header =
        |separator| Some((separator, rows(text, separator).take(HEADER_WITHIN).find(is_header)?));
    let found = SEPARATORS.into_iter().filter_map(header).max_by_key(|(_, (_, cells))| cells.len());
    let Some((separator, (header_line, names))) = found else {
        return Ok(Table { entries: without_header(text)?, ignored_columns: Vec::new() });
    };
    let separator = if names.len() == 1 { NO_SEPARATOR } else { separator };
    require_closed_quotes(text, separator)?;
    let columns = columns(&names);
    let entry = |(line, cells): Row| {
        let place = format!("row {line}");
        proposal(&columns, &cells)
            .map_err(|fault| format!("{place} {fault}"))
            .map(|proposal| (place, proposal))
    };
    let body = rows(text, separator).filter(|(line, _)| *line > header_line);
    let entries = body.take(MAX_ENTRIES + 1).map(entry).collect::<Result<_, _>>()?;
    let ignored = (names.into_iter().zip(&columns))
        .filter(|(name, column)| matches!(column, Column::Ignored) && !name.is_empty());
    Ok(Table { entries, ignored_columns: ignored.map(|(name, _)| format!("{name:.80}")).collect() })
}

fn columns(names: &[String]) -> Vec<Column> {
    let keys: Vec<_> = names.iter().map(|name| key_of(name)).collect();
    let is_report = OF_A_REPORT.iter().all(|own| keys.iter().any(|key| key == own));
    // pandas writes its index first, with no heading.
    let index_columns = keys.iter().take_while(|key| key.is_empty()).count();
    let column = |(at, key): (usize, &String)| match key.as_str() {
        _ if at < index_columns => Column::Ignored,
        "" => Column::Unnamed,
        "expressions" => Column::Part("expression"),
        "claim" | "mechanism" => Column::Part("mechanism_claim"),
        key if is_report && LINEAGE.contains(&key) => Column::Ignored,
        key => (PROPOSAL_KEYS.into_iter().find(|part| *part == key).map(Column::Part))
            .or(setting_named(key).map(Column::Setting))
            .unwrap_or(Column::Ignored),
    };
    keys.iter().enumerate().map(column).collect()
}

/// The CSV reader lets an open quote run on, to the next quote or the end, taking whole rows with it.
fn require_closed_quotes(text: &str, separator: u8) -> Result<(), String> {
    let ends = format!(r"\r\n\x{separator:02x}");
    let quoted = Regex::new(&format!(r#"(?:^|[{ends}])"((?:[^"]|"")*)("?)([^{ends}]*)"#));
    for cell in quoted.expect("a pattern").captures_iter(text) {
        let has_run_on = cell[1].contains(['\r', '\n']) && !cell[3].trim().is_empty();
        if cell[2].is_empty() || has_run_on {
            let line = 1 + line_breaks(&text[..cell.get(1).map_or(0, |inside| inside.start())]);
            return Err(format!("row {line} opens a quote (\") that is not closed"));
        }
    }
    Ok(())
}

fn line_breaks(text: &str) -> u64 {
    text.matches('\n').count().max(text.matches('\r').count()) as u64
}

/// Only a single column can be told without a header.
fn without_header(text: &str) -> Result<Vec<(String, Proposal)>, String> {
    require_closed_quotes(text, NO_SEPARATOR)?;
    let is_whole = |cell: &String| alpha_fastexpr::canonical(cell).is_some();
    let has_columns = |separator| {
        let mut rows = rows(text, separator).zip(rows(text, NO_SEPARATOR)).take(HEADER_WITHIN);
        rows.any(|((_, cells), (_, line))| {
            cells.len() > 1
                && !is_whole(&line[0])
                && cells.iter().any(|cell| cell.contains('(') && is_whole(cell))
        })
    };
    if SEPARATORS.into_iter().any(has_columns) {
        return Err("it has several columns, and none is headed `expression`".into());
    }
    let entry = |(line, cells): Row| {
        (format!("row {line}"), Proposal::of(spreadsheet::from_text(&cells[0])))
    };
    Ok(rows(text, NO_SEPARATOR).take(MAX_ENTRIES + 1).map(entry).collect())
}

/// Those that are not empty, each with the line that it starts on.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut line, mut counted) = (1, 0);
    reader.into_records().flatten().filter_map(move |record| {
        // The reader's own position is that of any blank lines before the row.
        let from = record.position()?.byte() as usize;
        let start = text.len() - text[from..].trim_start_matches(['\r', '\n']).len();
        let passed = &text[std::mem::replace(&mut counted, start)..start];
        line += line_breaks(passed);
        let is_blank = record.iter().all(|cell| cell.trim_matches([',', ';']).trim().is_empty());
        (!is_blank).then(|| (line, record.iter().map(|cell| cell.trim().to_owned()).collect()))
    })
}

fn proposal(columns: &[Column], cells: &[String]) -> Result<Proposal, String> {
    let (mut object, mut settings) = (Map::new(), Map::new());
    for (at, cell) in cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
        let cell = spreadsheet::from_text(cell);
        match *columns.get(at).unwrap_or(&Column::Unnamed) {
            Column::Unnamed => {
                let fault =
                    "has more cells than the header; put an expression with commas in quotes";
                return Err(fault.into());
            }
            Column::Ignored => {}
            Column::Setting(key) => settings.extend([(key.into(), setting(cell))]),
            Column::Part("settings") => settings.extend(
                serde_json::from_str::<Map<_, _>>(cell)
                    .map_err(|_| "has settings that are not a JSON object")?,
            ),
            Column::Part(key) => {
                let value = match key {
                    "generation_number" => setting(cell),
                    "source_method_card_ids" => {
                        cell.split([',', ';', ' ']).filter(|id| !id.is_empty()).collect()
                    }
                    _ => json!(cell),
                };
                object.insert(key.into(), value);
            }
        }
    }
    if !object.contains_key("expression") {
        return Err("has no expression".into());
    }
    object.insert("settings".into(), settings.into());
    serde_json::from_value(object.into()).map_err(|error| format!("cannot be read ({error})"))
}

/// The platform's words are in upper case, and a spreadsheet's numbers may have a decimal comma.
pub(super) fn setting(cell: &str) -> Value {
    match cell.replace(',', ".").parse::<f64>() {
        _ if has_slot(cell) => json!(cell),
        Ok(number) if number.fract() == 0.0 && number.abs() < 1e15 => json!(number as i64),
        Ok(number) if number.is_finite() => json!(number),
        _ => cell
            .to_ascii_lowercase()
            .parse::<bool>()
            .map_or_else(|_| json!(cell.to_ascii_uppercase()), Value::Bool),
    }
}

pub(super) fn has_slot(value: &str) -> bool {
    value.contains('<') && value.contains('>')
}

fn key_of(heading: &str) -> String {
    heading.trim().to_lowercase().replace([' ', '-'], "_")
}
