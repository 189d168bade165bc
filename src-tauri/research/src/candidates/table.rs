//! Proposals from a spreadsheet: a column of expressions, and perhaps others for claims and settings.

use alpha_base::spreadsheet;
use serde_json::{Map, Value, json};

use super::list::MAX_ENTRIES;
use crate::Proposal;
use crate::snapshot::setting_named;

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

type Row = (u64, Vec<String>);

pub(super) fn is_heading(cell: &str) -> bool {
    matches!(&*key_of(cell), "expression" | "expressions")
}

pub(super) fn read(text: &str) -> Result<Vec<(String, Proposal)>, String> {
    let is_header = |(_, cells): &Row| cells.iter().any(|cell| is_heading(cell));
    let header =
        |separator| Some((separator, rows(text, separator).take(HEADER_WITHIN).find(is_header)?));
    let found = SEPARATORS.into_iter().filter_map(header).max_by_key(|(_, (_, cells))| cells.len());
    let Some((separator, (header_line, names))) = found else { return without_header(text) };
    let separator = if names.len() == 1 { NO_SEPARATOR } else { separator };
    let entry = |(line, cells): Row| {
        let place = format!("row {line}");
        proposal(&names, &cells)
            .map_err(|fault| format!("{place} {fault}"))
            .map(|proposal| (place, proposal))
    };
    rows(text, separator)
        .filter(|(line, _)| *line > header_line)
        .take(MAX_ENTRIES + 1)
        .map(entry)
        .collect()
}

/// Only a single column can be told without a header.
fn without_header(text: &str) -> Result<Vec<(String, Proposal)>, String> {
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
        line += passed.matches('\n').count().max(passed.matches('\r').count()) as u64;
        let is_blank = record.iter().all(|cell| cell.trim_matches([',', ';']).trim().is_empty());
        (!is_blank).then(|| (line, record.iter().map(|cell| cell.trim().to_owned()).collect()))
    })
}

fn proposal(names: &[String], cells: &[String]) -> Result<Proposal, String> {
    let (mut object, mut settings) = (Map::new(), Map::new());
    for (at, cell) in cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
        let name = names.get(at).filter(|name| !name.is_empty());
        let name =
            name.ok_or("has more cells than the header; put an expression with commas in quotes")?;
        let cell = spreadsheet::from_text(cell);
        let (key, value) = match &*key_of(name) {
            "expression" | "expressions" => ("expression".into(), json!(cell)),
            "claim" | "mechanism" => ("mechanism_claim".into(), json!(cell)),
            "settings" => {
                settings.extend(
                    serde_json::from_str::<Map<_, _>>(cell)
                        .map_err(|_| "has settings that are not a JSON object")?,
                );
                continue;
            }
            key @ "generation_number" => (key.into(), setting(cell)),
            key @ "source_method_card_ids" => {
                (key.into(), cell.split([',', ';', ' ']).filter(|id| !id.is_empty()).collect())
            }
            key if PROPOSAL_KEYS.contains(&key) => (key.into(), json!(cell)),
            _ => {
                let unknown = || {
                    format!(
                        "is filled in under {name:?}, which is neither a setting nor one of {}",
                        PROPOSAL_KEYS.join(", ")
                    )
                };
                settings.insert(setting_named(name).ok_or_else(unknown)?.into(), setting(cell));
                continue;
            }
        };
        object.insert(key, value);
    }
    if !object.contains_key("expression") {
        return Err("has no expression".into());
    }
    object.insert("settings".into(), settings.into());
    serde_json::from_value(object.into()).map_err(|error| format!("cannot be read ({error})"))
}

/// The platform's words are in upper case, and a spreadsheet's numbers may have a decimal comma.
fn setting(cell: &str) -> Value {
    match cell.replace(',', ".").parse::<f64>() {
        Ok(number) if number.fract() == 0.0 && number.abs() < 1e15 => json!(number as i64),
        Ok(number) if number.is_finite() => json!(number),
        _ => cell
            .to_ascii_lowercase()
            .parse::<bool>()
            .map_or_else(|_| json!(cell.to_ascii_uppercase()), Value::Bool),
    }
}

fn key_of(heading: &str) -> String {
    heading.trim().to_lowercase().replace([' ', '-'], "_")
}
