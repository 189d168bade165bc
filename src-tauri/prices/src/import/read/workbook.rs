//! The sheets of an `.xlsx` file.

use std::io::Cursor;
use std::path::Path;

use alpha_base::files::{self, MIB};
use calamine::{DataRef, Reader, Xlsx, XlsxError};

use super::table::Writer;
use super::{Origin, Sheet, text};
use crate::{PricesError, Result};

const MAX_BYTES: u64 = 256 * MIB;
const MAX_TEXT_BYTES: usize = 512 << 20;
/// Excel's own limits.
const MAX_ROWS: u32 = 1 << 20;
const MAX_COLUMNS: u32 = 1 << 14;

/// Each sheet that has a table. Where there are several, each is named for its symbol or its field.
pub(super) fn sheets(path: &Path, file: &Origin) -> Result<Vec<Sheet>> {
    let bytes = files::read_within(path, MAX_BYTES)?;
    let unreadable = |error: XlsxError| {
        file.bad(format!("it cannot be read as a workbook ({error})"), "Save it again from Excel")
    };
    let mut book = Xlsx::new(Cursor::new(&bytes)).map_err(unreadable)?;
    let (mut tables, mut size) = (Vec::new(), 0);
    for name in book.sheet_names() {
        // A chart has a sheet of its own.
        let Ok(mut cells) = book.worksheet_cells_reader(&name) else { continue };
        let (mut text, mut at) = (Writer::default(), (0, 0));
        while let Some(cell) = cells.next_cell().map_err(unreadable)? {
            let (row, column) = cell.get_position();
            if size + text.0.len() > MAX_TEXT_BYTES || row >= MAX_ROWS || column >= MAX_COLUMNS {
                return Err(PricesError::OverLimit(format!("{} has too many cells", file.name)));
            }
            if *cell.get_value() == DataRef::Empty {
                continue;
            }
            while at.0 < row {
                text.end_row();
                at = (at.0 + 1, 0);
            }
            (at.1..column).for_each(|_| text.plain(""));
            write(&mut text, cell.get_value());
            at.1 = column + 1;
        }
        text.end_row();
        size += text.0.len();
        tables.extend((at.0 > 0).then_some((name, text.0)));
    }

    let (is_one_of_several, weight) = (tables.len() > 1, bytes.len() as f64 / size.max(1) as f64);
    if tables.is_empty() {
        tables.push(Default::default());
    }
    let sheet = |(name, text): (String, Vec<u8>)| {
        let origin = match is_one_of_several {
            true => Origin::new(format!("{}, sheet {name}", file.name), name),
            false => file.clone(),
        };
        let origin = Origin { is_typed: true, is_optional: is_one_of_several, weight, ..origin };
        Sheet::new(text::in_memory(text), origin)
    };
    tables.into_iter().map(sheet).collect()
}

fn write(text: &mut Writer, cell: &DataRef) {
    match cell {
        DataRef::Empty => text.plain(""),
        DataRef::Int(number) => text.plain(number),
        DataRef::Float(number) => text.plain(number),
        DataRef::Bool(truth) => text.plain(u8::from(*truth)),
        DataRef::SharedString(words) => text.text(words),
        DataRef::String(words) | DataRef::DateTimeIso(words) | DataRef::DurationIso(words) => {
            text.text(words);
        }
        DataRef::Error(error) => text.plain(error),
        DataRef::DateTime(time) => {
            let (year, month, day, ..) = time.to_ymd_hms_milli();
            text.plain(format_args!("{year:04}-{month:02}-{day:02}"));
        }
    }
}
