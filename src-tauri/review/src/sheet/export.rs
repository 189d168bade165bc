//! Saving a table, or the rows of it that a person is looking at.

use std::path::Path;

use alpha_base::{files, spreadsheet};
use alpha_replica::read::Value;
use rust_xlsxwriter::{Format, Workbook, XlsxError};
use serde::Serialize;

use super::cell::hash_of;
use super::{MAX_ROWS, Sheets};
use crate::ledger::{Action, ActionName};
use crate::table::Record;
use crate::{GridView, Result, ReviewError, Via};

/// Excel's limit, in UTF-16 units.
const MAX_CELL_LENGTH: usize = 32_767;
/// A spreadsheet keeps 15 digits of a number.
const LARGEST_NUMBER: u64 = 10_u64.pow(15) - 1;

#[derive(Debug, Serialize, specta::Type)]
pub struct SheetExported {
    pub rows: u32,
    /// The cells that are empty in the file, because they are too long or are not text.
    pub left_out: u32,
}

impl Sheets<'_> {
    /// The origin's values, in the `chosen` columns or else in all. The key is always among them.
    pub fn export(self, view: &GridView, chosen: &[String], to: &Path) -> Result<SheetExported> {
        self.review.publishing().refuse_to_overwrite(to)?;
        let extension = to.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if !["csv", "xlsx"].contains(&&*extension) {
            return Err(ReviewError::BadExport("the file's name must end in .csv or .xlsx".into()));
        }
        let snapshot = self.review.replica.read()?;
        let table = snapshot.table_or_view(&view.table)?;
        let (editable, filter) =
            (self.review.editable(&snapshot, &table.name).ok(), view.filter(&table, None)?);
        if snapshot.count(&table, &filter)? > MAX_ROWS as u64 {
            return Err(ReviewError::BadExport(format!(
                "there are more than {MAX_ROWS} rows; filter them first"
            )));
        }
        let rows =
            snapshot.rows_in_order(&table, &filter, view.order(&table)?, 0, MAX_ROWS as u32)?;
        let records = Vec::from_iter(rows.into_iter().map(|values| Record::whole(&table, values)));
        drop(snapshot);

        let is_chosen = |name: &&str| {
            chosen.is_empty()
                || chosen.iter().any(|one| one == name)
                || editable.as_ref().is_some_and(|editable| editable.is_key(name))
        };
        let columns =
            Vec::from_iter(table.columns.iter().map(|column| &*column.name).filter(is_chosen));
        let cells =
            Vec::from_iter(records.iter().map(|record| {
                Vec::from_iter(columns.iter().map(|name| exportable(record.get(name))))
            }));
        let content = match &*extension {
            "csv" => csv(&columns, &cells).into_bytes(),
            _ => {
                xlsx(&columns, &cells).map_err(|error| ReviewError::BadExport(error.to_string()))?
            }
        };
        // The ledger comes first, so that no file exists that it does not know.
        if let Some(editable) = editable {
            let action = Action::new(ActionName::Export, "", Via::App);
            self.review.write_in_turns(&action, records.iter().zip(&cells), |change, rows| {
                let layout = change.note_layout(editable.name(), &columns)?;
                for (record, cells) in rows {
                    let hashes = cells.iter().map(|cell| hash_of(cell.unwrap_or(&Value::Null)));
                    change.note_exported(layout, &record.key(&editable.key).spelling(), hashes)?;
                }
                Ok(())
            })?;
        }
        files::write_atomically(to, content)?;
        let left_out = cells.iter().flatten().filter(|cell| cell.is_none()).count() as u32;
        Ok(SheetExported { rows: records.len() as u32, left_out })
    }
}

pub(super) fn exportable(value: &Value) -> Option<&Value> {
    match value {
        Value::Blob(_) | Value::RawText(_) => None,
        Value::Text(text) if text.encode_utf16().count() >= MAX_CELL_LENGTH => None,
        _ => Some(value),
    }
}

/// `None` for what a spreadsheet would not keep as the number that it is.
fn number_of(value: &Value) -> Option<f64> {
    match *value {
        Value::Integer(whole) if whole.unsigned_abs() <= LARGEST_NUMBER => Some(whole as f64),
        Value::Real(number) if number.is_finite() => Some(number),
        _ => None,
    }
}

pub(super) fn text_of(cell: Option<&Value>) -> String {
    match cell {
        Some(number) if number_of(number).is_some() => number.to_string(),
        Some(other) => spreadsheet::as_text(&other.to_string()).into_owned(),
        None => String::new(),
    }
}

fn csv(columns: &[&str], rows: &[Vec<Option<&Value>>]) -> String {
    let header = Vec::from_iter(columns.iter().map(|name| spreadsheet::as_text(name)));
    spreadsheet::csv(
        &Vec::from_iter(header.iter().map(|name| &**name)),
        rows.iter().map(|row| row.iter().copied().map(text_of)),
    )
}

fn xlsx(columns: &[&str], rows: &[Vec<Option<&Value>>]) -> Result<Vec<u8>, XlsxError> {
    let (mut book, as_text) = (Workbook::new(), Format::new().set_num_format("@"));
    let sheet = book.add_worksheet();
    for (place, name) in columns.iter().enumerate() {
        let column = place as u16;
        sheet.write_string_with_format(0, column, *name, &Format::new().set_bold())?;
        // What a person then types into a column of text stays text too.
        if !rows.iter().any(|row| row[place].and_then(number_of).is_some()) {
            sheet.set_column_format(column, &as_text)?;
        }
        for (row, cell) in (1..).zip(rows).filter_map(|(row, cells)| Some((row, cells[place]?))) {
            match number_of(cell) {
                Some(number) => sheet.write_number(row, column, number)?,
                None => sheet.write_string(row, column, cell.to_string())?,
            };
        }
    }
    sheet.set_freeze_panes(1, 0)?.set_autofit_max_width(320).autofit();
    book.save_to_buffer()
}
