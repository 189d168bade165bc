//! The cells of a `.csv` or `.xlsx` file.

use std::io::Cursor;
use std::path::Path;

use alpha_base::files;
use calamine::{DataRef, Reader, Xlsx};

use super::MAX_ROWS;
use super::cell::{Cell, EMPTY};
use super::header::{self, ROWS_ABOVE_THE_HEADER};
use crate::{Result, ReviewError};

const MAX_BYTES: u64 = 128 * files::MIB;
const MAX_COLUMNS: usize = 2000;

pub(super) struct Sheet {
    /// Without those that are empty.
    pub lines: Vec<Line>,
    /// Its separator is a semicolon, as where a comma is the decimal sign.
    pub has_decimal_comma: bool,
}

pub(super) struct Line {
    /// As a spreadsheet numbers it.
    pub number: u32,
    pub cells: Vec<Cell>,
}

impl Line {
    pub(super) fn cell(&self, place: usize) -> &Cell {
        self.cells.get(place).unwrap_or(&EMPTY)
    }
}

/// Of a workbook's sheets, or of the separators that a text may have, it takes the one under which
/// the most of `columns` are found.
pub(super) fn read(path: &Path, columns: &[String]) -> Result<Sheet> {
    let bad = |fault: String| ReviewError::BadImport { file: path.into(), fault };
    let found = |sheet: &Sheet| header::find(&sheet.lines, columns).map_or(0, |(_, found)| found);
    let sheet = match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
        "xlsx" | "xlsm" => {
            let sheets = workbook(&files::read_within(path, MAX_BYTES)?);
            let sheets = sheets
                .map_err(|error| bad(format!("it cannot be read as a workbook ({error})")))?;
            sheets
                .into_iter()
                .rev()
                .max_by_key(found)
                .ok_or_else(|| bad("it has no sheet".into()))?
        }
        "xls" | "xlsb" | "ods" | "numbers" => {
            return Err(bad("it must be saved as .xlsx or .csv".into()));
        }
        _ => {
            let text = files::read_input(path, MAX_BYTES)?;
            let top = |separator: &u8| found(&separated(&text, *separator, ROWS_ABOVE_THE_HEADER));
            separated(&text, (*b"|\t;,").into_iter().max_by_key(top).unwrap_or(b','), MAX_LINES)
        }
    };
    if sheet.lines.len() >= MAX_LINES {
        return Err(bad(format!("it has more than {MAX_ROWS} rows")));
    }
    Ok(sheet)
}

/// Reading stops here.
const MAX_LINES: usize = MAX_ROWS + ROWS_ABOVE_THE_HEADER + 1;

fn separated(text: &str, separator: u8, most: usize) -> Sheet {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut lines, mut record) = (Vec::new(), csv::StringRecord::new());
    let (mut number, mut end) = (0, 0_usize);
    // Text that is in memory and may have any number of fields cannot fail to be read.
    while lines.len() < most && reader.read_record(&mut record).unwrap_or(false) {
        // The reader passes over empty lines, which a spreadsheet counts.
        let gap = text[end..]
            .bytes()
            .take_while(|byte| b"\r\n".contains(byte))
            .filter(|&byte| byte == b'\n')
            .count();
        let ends_last_line = text[..end].ends_with('\r') && text[end..].starts_with('\n');
        number += 1 + gap as u32 - u32::from(ends_last_line);
        end = reader.position().byte() as usize;
        let cells = Vec::from_iter(record.iter().map(|text| Cell::Text(text.into())));
        lines.extend((!cells.iter().all(Cell::is_empty)).then_some(Line { number, cells }));
    }
    Sheet { lines, has_decimal_comma: separator == b';' }
}

/// Cell by cell, since one stray cell far from the rest would make a whole range huge.
fn workbook(bytes: &[u8]) -> Result<Vec<Sheet>, calamine::XlsxError> {
    let mut book = Xlsx::new(Cursor::new(bytes))?;
    let mut sheets = Vec::new();
    for name in book.sheet_names() {
        // A chart has a sheet of its own.
        let Ok(mut reader) = book.worksheet_cells_reader(&name) else { continue };
        let mut lines = Vec::<Line>::new();
        while let Some(read) = reader.next_cell()?.filter(|_| lines.len() < MAX_LINES) {
            let ((row, place), cell) = (read.get_position(), cell_of(read.get_value()));
            if cell.is_empty() || place as usize >= MAX_COLUMNS {
                continue;
            }
            if lines.last().is_none_or(|line| line.number != row + 1) {
                lines.push(Line { number: row + 1, cells: Vec::new() });
            }
            if let Some(Line { cells, .. }) = lines.last_mut() {
                cells.resize(cells.len().max(place as usize + 1), EMPTY.clone());
                cells[place as usize] = cell;
            }
        }
        sheets.push(Sheet { lines, has_decimal_comma: false });
    }
    Ok(sheets)
}

fn cell_of(data: &DataRef) -> Cell {
    match data {
        DataRef::Empty => EMPTY.clone(),
        DataRef::Int(number) => Cell::Number(*number as f64),
        DataRef::Float(number) => Cell::Number(*number),
        DataRef::Bool(truth) => Cell::Text(truth.to_string().to_uppercase()),
        DataRef::SharedString(text) => Cell::Text((*text).into()),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            Cell::Text(text.clone())
        }
        DataRef::Error(error) => Cell::Error(error.to_string()),
        DataRef::DateTime(time) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            let time = jiff::civil::DateTime::new(
                year as i16,
                month as i8,
                day as i8,
                hour as i8,
                minute as i8,
                second as i8,
                0,
            );
            time.map_or_else(|error| Cell::Error(error.to_string()), Cell::Time)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_numbered_as_a_spreadsheet_numbers_its_rows() {
        for end in ["\n", "\r\n"] {
            let text = ["Title", "", "a,\"two\nlines\"", ",", "", "", "b,c", ""].join(end);
            let numbers = separated(&text, b',', 10).lines.into_iter().map(|line| line.number);
            assert_eq!(Vec::from_iter(numbers), [1, 3, 7], "{end:?}");
        }
    }
}
