//! Finding the row of the table that each line of a file means.

use std::collections::HashMap;

use alpha_replica::read::{Filter, Snapshot, Value};

use super::file::Line;
use super::reading::ColumnReader;
use super::{LineFault, SheetPreview};
use crate::Result;
use crate::profile::Rule;
use crate::table::{Editable, Key, Record};
use crate::words::excerpt;

/// `by` has the columns to match, each with its place in a line. The lines that match no row, or
/// several, or a row that another line matches, are noted in `preview`.
pub(super) fn match_lines<'a>(
    snapshot: &Snapshot,
    editable: &Editable,
    by: &[(usize, &String)],
    lines: &'a [Line],
    preview: &mut SheetPreview,
) -> Result<Vec<(&'a Line, Record)>> {
    let texts_of = |line: &Line| {
        Vec::from_iter(by.iter().map(|&(place, _)| line.cell(place).text().into_owned()))
    };
    let candidates = candidates(snapshot, editable, by, lines.iter().map(texts_of))?;
    let fault = |line: &Line, fault: String| LineFault {
        line: line.number,
        label: excerpt(&texts_of(line).join(", ")),
        column: None,
        fault,
    };
    let (noun, columns) =
        (&editable.profile.noun, Vec::from_iter(by.iter().map(|(_, name)| &***name)).join(" and "));

    let mut by_row = HashMap::<String, (&Key, Vec<&Line>)>::new();
    for line in lines {
        let texts = texts_of(line);
        let alike = candidates.get(&folded(&texts)).map_or(&[][..], |alike| alike);
        let exact = Vec::from_iter(alike.iter().filter(|(own, _)| *own == texts));
        match (&exact[..], alike) {
            _ if texts.iter().any(String::is_empty) => {
                preview.unmatched.push(fault(line, format!("it has no {columns}")))
            }
            (&[(_, key)], _) | ([], [(_, key)]) => {
                by_row.entry(key.spelling()).or_insert((key, Vec::new())).1.push(line)
            }
            (_, []) => {
                let why =
                    damage(editable, by, line).unwrap_or(format!("no {noun} has this {columns}"));
                preview.unmatched.push(fault(line, why));
            }
            (_, several) => preview
                .ambiguous
                .push(fault(line, format!("{} rows have this {columns}", several.len()))),
        }
    }

    let keys = Vec::from_iter(by_row.values().map(|(key, _)| &key.values[..]));
    let mut records = Record::under_keys(snapshot, &editable.table, &editable.key, &keys)?;
    let mut matched = Vec::new();
    for (spelling, (_, lines)) in &by_row {
        let are_the_same = lines.iter().all(|line| line.cells == lines[0].cells);
        match records.remove(spelling) {
            Some(record) if are_the_same => matched.push((lines[0], record)),
            record => {
                let numbers =
                    Vec::from_iter(lines.iter().take(5).map(|line| line.number.to_string()))
                        .join(", ");
                let why = match record {
                    Some(_) => {
                        format!("rows {numbers} of the file give different values for this {noun}")
                    }
                    None => format!("its {noun} has no unique key"),
                };
                preview.ambiguous.extend(lines.iter().map(|line| fault(line, why.clone())));
            }
        }
    }
    matched.sort_by_key(|(line, _)| line.number);
    preview.ambiguous.sort_by_key(|fault| fault.line);
    Ok(matched)
}

/// The rows that have each of `wanted` in any letter case, with their own spelling and their key.
type Candidates = HashMap<Vec<String>, Vec<(Vec<String>, Key)>>;

fn candidates(
    snapshot: &Snapshot,
    editable: &Editable,
    by: &[(usize, &String)],
    wanted: impl Iterator<Item = Vec<String>>,
) -> Result<Candidates> {
    let mut candidates = Candidates::from_iter(wanted.map(|texts| (folded(&texts), Vec::new())));
    let names =
        Vec::from_iter(by.iter().map(|&(_, name)| name).chain(&editable.key).map(String::as_str));
    Record::each(snapshot, &editable.table, &names, &Filter::all(), |record| -> Result<()> {
        let texts = Vec::from_iter(
            by.iter().map(|(_, name)| record.get(name).to_string().trim().to_owned()),
        );
        if let Some(alike) = candidates.get_mut(&folded(&texts)) {
            alike.push((texts, record.key(&editable.key)));
        }
        Ok(())
    })?;
    Ok(candidates)
}

/// A whole number is the same with `.0` after it, as some programs write it.
fn folded(texts: &[String]) -> Vec<String> {
    let fold = |text: &String| {
        text.strip_suffix(".0")
            .filter(|whole| whole.parse::<i64>().is_ok())
            .unwrap_or(text)
            .to_lowercase()
    };
    texts.iter().map(fold).collect()
}

fn damage(editable: &Editable, by: &[(usize, &String)], line: &Line) -> Option<String> {
    by.iter().find_map(|&(place, name)| {
        let rule = editable.profile.column(name).map_or(&Rule::Key, |column| &column.rule);
        let damage = ColumnReader::new(rule, [].into_iter(), None, false)
            .damage(line.cell(place), &Value::Null)?;
        Some(format!("its {name} {damage}"))
    })
}
