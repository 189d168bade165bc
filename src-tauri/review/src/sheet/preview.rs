//! Comparing a file with the table, and with what was exported.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use alpha_replica::read::Value;
use serde_json::Map;

use super::cell::hash_of;
use super::file::{self, Line, Sheet};
use super::matching::match_lines;
use super::reading::{ColumnReader, Unclear};
use super::{ChangeKind, LineFault, SheetChange, SheetOptions, SheetPreview, Sheets, header};
use crate::batch::MAX_CELLS;
use crate::ledger::{Layout, Reader};
use crate::profile::Rule;
use crate::rules::Checker;
use crate::table::{Editable, Record};
use crate::words::excerpt;
use crate::{CellProposal, Result, ReviewError, RowRef};

struct Comparison<'a> {
    checker: Checker<'a>,
    options: &'a SheetOptions,
    layouts: Vec<Layout>,
    columns: Vec<FileColumn<'a>>,
    preview: SheetPreview,
}

struct FileColumn<'a> {
    place: usize,
    name: &'a String,
    reader: ColumnReader<'a>,
}

impl Sheets<'_> {
    pub fn preview(self, table: &str, path: &Path, options: &SheetOptions) -> Result<SheetPreview> {
        let bad = |fault: String| ReviewError::BadImport { file: path.into(), fault };
        let editable = &self.review.editable(&self.review.replica.read()?, table)?;
        let names = editable.table.column_names();
        let Sheet { lines, has_decimal_comma } = file::read(path, &names)?;
        let (top, _) = header::find(&lines, &names).ok_or_else(|| {
            bad(format!(
                "no row of it has the headings of {}, such as {}",
                editable.name(),
                names[..names.len().min(4)].join(", ")
            ))
        })?;
        let (mut preview, placed) = headings(&lines[top], &names).map_err(bad)?;
        preview.file = path.file_name().unwrap_or_default().to_string_lossy().into();
        // Files that were joined end to end repeat their headings.
        let (heading, lines) = (lines[top].cells.clone(), lines.into_iter().skip(top + 1));
        let lines = Vec::from_iter(lines.filter(|line| line.cells != heading));

        let by = match &options.match_column {
            Some(name) => vec![
                header::column_of(name, &names)
                    .map_or_else(|| editable.table.column(name).map(|column| &column.name), Ok)?,
            ],
            None => editable.key.iter().collect(),
        };
        let by = by
            .into_iter()
            .map(|name| placed.iter().copied().find(|(_, known)| known.eq_ignore_ascii_case(name)));
        let Some(by) = by.collect::<Option<Vec<_>>>() else { return Ok(preview) };
        preview.matched_by = by.iter().map(|&(_, name)| name.clone()).collect();

        let column = |&(place, name): &(usize, _)| {
            let name: &String = name;
            let rule = editable.profile.column(name).map_or(&Rule::Key, |column| &column.rule);
            let cells = lines.iter().map(|line| line.cell(place));
            FileColumn {
                place,
                name,
                reader: ColumnReader::new(rule, cells, options.date_order, has_decimal_comma),
            }
        };
        let columns = Vec::from_iter(placed.iter().filter(|one| !by.contains(one)).map(column));
        let preview = self.review.with_own_ledger(|ledger| {
            ledger.read(|ledger| {
                let snapshot = &self.review.replica.read()?;
                let matched = match_lines(snapshot, editable, &by, &lines, &mut preview)?;
                let memo = &self.review.memo;
                let checker = Checker {
                    snapshot,
                    ledger,
                    memo,
                    editable,
                    by_person: true,
                    adds_row: false,
                    append_notes: false,
                };
                Comparison {
                    checker,
                    options,
                    layouts: ledger.export_layouts(editable.name())?,
                    columns,
                    preview,
                }
                .run(&matched)
            })
        })?;
        match preview.changes.len() {
            ..=MAX_CELLS => Ok(preview),
            _ => Err(bad(format!("it changes more than {MAX_CELLS} cells"))),
        }
    }
}

/// Columns, each with its place in a line.
type Placed<'a> = Vec<(usize, &'a String)>;

/// The columns that a line of headings names.
fn headings<'a>(line: &Line, names: &'a [String]) -> Result<(SheetPreview, Placed<'a>), String> {
    let (mut preview, mut placed) = (SheetPreview::default(), Vec::new());
    for (place, cell) in line.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
        match header::column_of(&cell.text(), names) {
            Some(name) if preview.columns.contains(name) => {
                return Err(format!("it has two columns headed {name}"));
            }
            Some(name) => {
                preview.columns.push(name.clone());
                placed.push((place, name));
            }
            None => preview.ignored_columns.push(excerpt(&cell.text())),
        }
    }
    Ok((preview, placed))
}

impl Comparison<'_> {
    fn run(mut self, matched: &[(&Line, Record)]) -> Result<SheetPreview> {
        let own = BTreeSet::from_iter(&self.preview.columns);
        self.preview.is_export =
            self.layouts.iter().any(|layout| BTreeSet::from_iter(&layout.columns) == own);
        if !self.preview.is_export {
            let fixed =
                self.columns.iter().filter(|column| self.editable().rule_of(column.name).is_none());
            let fixed = Vec::from_iter(fixed.map(|column| column.name.clone()));
            self.preview.ignored_columns.extend(fixed);
        }
        for (line, record) in matched {
            if self.preview.changes.len() <= MAX_CELLS {
                self.compare_row(line, record)?;
            }
        }
        self.preview.unmatched.sort_by_key(|fault| fault.line);
        Ok(self.preview)
    }

    fn compare_row(&mut self, line: &Line, record: &Record) -> Result<()> {
        let (editable, ledger) = (self.checker.editable, self.checker.ledger);
        let hashes = Vec::from_iter(
            self.columns.iter().map(|column| column.reader.hashes(line.cell(column.place))),
        );
        let differing = (0..hashes.len())
            .filter(|&at| !hashes[at].contains(&hash_of(record.get(self.columns[at].name))));
        let differing = Vec::from_iter(differing);
        let label = editable.names(record).label;
        let fault = |column: Option<&String>, fault| LineFault {
            line: line.number,
            label: label.clone(),
            column: column.cloned(),
            fault,
        };
        if let Some(why) = self.other_identity(line, record, &differing) {
            self.preview.unmatched.push(fault(None, why));
            return Ok(());
        }
        self.preview.matched_rows += 1;
        let is_filled = |column: &&FileColumn| !line.cell(column.place).is_empty();
        let same =
            (0..hashes.len()).filter(|at| !differing.contains(at)).map(|at| &self.columns[at]);
        self.preview.unchanged += same.filter(is_filled).count() as u32;
        if differing.is_empty() {
            return Ok(());
        }

        let (exported, edits) =
            (self.exported(ledger, record, &hashes)?, ledger.row_of(editable.name(), record)?);
        for at in differing {
            let FileColumn { place, name, ref reader } = self.columns[at];
            let (cell, held) = (line.cell(place), record.get(name));
            let (was, is_editable) = (exported.get(name), editable.rule_of(name).is_some());
            let is_as_exported = was.is_some_and(|was| hashes[at].contains(was));
            // An export leaves out what a cell of a spreadsheet cannot hold.
            if cell.is_empty() && (is_as_exported || !self.options.empty_cells_clear) {
                continue;
            }
            if !is_editable {
                let is_changed = self.preview.is_export && was.is_some() && !is_as_exported;
                self.preview.refused.extend(
                    is_changed.then(|| fault(Some(name), "this column cannot be edited".into())),
                );
                continue;
            }
            let text = match (!cell.is_empty()).then(|| reader.read(cell, held)).transpose() {
                Ok(text) => text,
                Err(unclear) => {
                    self.preview.needs_date_order |= matches!(unclear, Unclear::DayOrMonth(_));
                    self.preview.refused.push(fault(Some(name), unclear.into_fault()));
                    continue;
                }
            };
            let value = match self.checked(name, text) {
                Ok(value) => value,
                Err(_) if is_as_exported => continue,
                Err(error) => {
                    self.preview.refused.push(fault(Some(name), error.into_fault()?));
                    continue;
                }
            };
            if value.same_as(held)
                || edits.as_ref().is_some_and(|row| row.overlaid(name, held).same_as(&value))
            {
                self.preview.unchanged += 1;
                continue;
            }
            let kind = match was {
                _ if is_as_exported => ChangeKind::PutsBack,
                Some(&was) if self.preview.is_export && was != hash_of(held) => {
                    ChangeKind::Contested
                }
                _ if held.is_blank() => ChangeKind::Fills,
                _ if cell.is_empty() => ChangeKind::Clears,
                _ => ChangeKind::Overwrites,
            };
            let is_ticked = match kind {
                ChangeKind::Overwrites => self.preview.is_export,
                kind => !kind.undoes_a_colleague(),
            };
            let cell = CellProposal {
                row: RowRef::new(editable.name(), editable.key_of(record)),
                label: label.clone(),
                column: name.clone(),
                value: (value != Value::Null).then(|| value.to_string()),
                before: Some(held.to_string()),
                source: Some(format!("{}, row {}", self.preview.file, line.number)),
            };
            self.preview.changes.push(SheetChange { line: line.number, cell, kind, is_ticked });
        }
        Ok(())
    }

    /// Keys get reused, so a line is not taken for a row that has another fixed identity.
    fn other_identity(&self, line: &Line, record: &Record, differing: &[usize]) -> Option<String> {
        let editable = self.editable();
        let (identity, mut columns) =
            (editable.identity(record), differing.iter().map(|&at| &self.columns[at]));
        let marks = identity.marks(&identity.unusable_in(&editable.table));
        columns.find_map(|&FileColumn { place, name, .. }| {
            let (given, held) = (line.cell(place).text(), record.get(name).to_string());
            let is_mark = marks.iter().any(|(mark, _)| mark.eq_ignore_ascii_case(name));
            (is_mark
                && editable.rule_of(name).is_none()
                && !given.is_empty()
                && !crate::words::is_same_name(&given, &held))
            .then(|| {
                format!(
                    "its {name} is “{}” in the file, and “{}” in the database",
                    excerpt(&given),
                    excerpt(&held)
                )
            })
        })
    }

    /// The hashes of the export that this line most resembles, by column.
    fn exported(
        &self,
        ledger: &Reader,
        record: &Record,
        hashes: &[Vec<u64>],
    ) -> Result<HashMap<String, u64>> {
        let spelling = record.key(&self.editable().key).spelling();
        let mut states = Vec::new();
        for layout in &self.layouts {
            let of_layout = ledger.exported_states(layout, &spelling)?.into_iter();
            states.extend(
                of_layout
                    .map(|state| HashMap::from_iter(layout.columns.iter().cloned().zip(state))),
            );
        }
        let likeness = |state: &HashMap<String, u64>| {
            let columns = self.columns.iter().zip(hashes);
            let count = |test: &dyn Fn(&FileColumn, &[u64], u64) -> bool| {
                columns
                    .clone()
                    .filter(|(column, hashes)| {
                        state.get(column.name).is_some_and(|&was| test(column, hashes, was))
                    })
                    .count()
            };
            // Of two that it resembles equally, the one that the origin still has is the likelier.
            (
                count(&|_, hashes, was| hashes.contains(&was)),
                count(&|column, _, was| was == hash_of(record.get(column.name))),
            )
        };
        Ok(states.into_iter().max_by_key(likeness).unwrap_or_default())
    }

    /// What the column's rule makes of it.
    fn checked(&self, column: &str, text: Option<String>) -> Result<Value> {
        let name = self.editable().profile.column(column).map_or(column, |known| &known.name);
        Ok(self.checker.check_all(&Map::from_iter([(name.into(), text.into())]))?.remove(0).value)
    }

    fn editable(&self) -> &Editable {
        self.checker.editable
    }
}
