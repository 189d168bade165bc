//! Fitting rows into a result that every client passes on whole, and saying what was left out.

use alpha_replica::read::Value;
use alpha_review::LaidOver;
use indexmap::IndexMap;
use serde::Serialize;

/// The strictest client cuts a result at about 12,000 characters without telling the server.
pub(super) const PAGE_CHARS: usize = 10_000;

/// A cell is never cut shorter than this, however wide its row.
const MIN_CELL_CHARS: usize = 80;

/// The size of an entry in `clipped`, apart from its column's name.
const CLIPPED_CHARS: usize = 64;

pub(super) type Cells = IndexMap<String, Value>;

#[derive(Debug, Default)]
pub(super) struct Page {
    pub rows: Vec<Cells>,
    pub edits: Vec<LaidOver>,
    pub clipped: Vec<Clipped>,
    chars: usize,
}

/// A cell of the page's only row, of which just a part is shown. Binary data counts in bytes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Clipped {
    pub column: String,
    pub total_chars: usize,
    pub next_char_offset: usize,
}

impl Page {
    /// Returns whether there may be room for another row. The first row always goes in, cut if it
    /// must be. Its cells start at `char_offset`.
    pub(super) fn add(
        &mut self,
        mut cells: Cells,
        edits: Vec<LaidOver>,
        char_offset: usize,
    ) -> bool {
        if char_offset > 0 {
            cells.values_mut().for_each(|cell| *cell = part(cell, char_offset, usize::MAX));
        }
        self.chars += json_chars(&cells) + json_chars(&edits);
        let fits = self.chars <= PAGE_CHARS;
        if !fits && !self.rows.is_empty() {
            return false;
        }
        if !fits {
            self.clipped = clip(cells.iter_mut(), self.chars, char_offset);
        }
        self.rows.push(cells);
        self.edits.extend(edits);
        fits
    }
}

/// Cuts the longest cells to one length, which leaves the short ones whole. `spent` is the size of
/// the result that holds them, and each begins at `char_offset` of its full value.
pub(super) fn clip<'a>(
    cells: impl Iterator<Item = (&'a String, &'a mut Value)>,
    spent: usize,
    char_offset: usize,
) -> Vec<Clipped> {
    let cells: Vec<_> = cells.map(|(column, cell)| (json_chars(cell), column, cell)).collect();
    let room =
        (PAGE_CHARS + cells.iter().map(|(size, ..)| size).sum::<usize>()).saturating_sub(spent);
    let fits = |cap| {
        let cost = |(size, column, _): &(usize, &String, _)| {
            if *size > cap { cap + column.len() + CLIPPED_CHARS } else { *size }
        };
        cells.iter().map(cost).sum::<usize>() <= room
    };
    let cap = largest(PAGE_CHARS, fits).max(MIN_CELL_CHARS);
    let cut = |(_, column, cell): (usize, &String, &mut Value)| {
        let mut kept = largest(cap, |length| json_chars(&part(cell, 0, length)) <= cap);
        if cell.as_text().is_none() {
            // Whole groups of three bytes let a reader join the parts' base64 as it is.
            kept -= kept % 3;
        }
        let total_chars = char_offset + length(&std::mem::replace(cell, part(cell, 0, kept)));
        Clipped { column: column.clone(), total_chars, next_char_offset: char_offset + kept }
    };
    cells.into_iter().filter(|(size, ..)| *size > cap).map(cut).collect()
}

/// The largest number up to `limit` that `fits`, given that all smaller ones do too.
fn largest(limit: usize, fits: impl Fn(usize) -> bool) -> usize {
    (1..=limit).collect::<Vec<_>>().partition_point(|&number| fits(number))
}

fn part(cell: &Value, start: usize, length: usize) -> Value {
    let bytes = |bytes: &[u8]| bytes.iter().skip(start).take(length).copied().collect();
    match cell {
        Value::Text(text) => Value::Text(text.chars().skip(start).take(length).collect()),
        Value::RawText(raw) => Value::RawText(bytes(raw)),
        Value::Blob(blob) => Value::Blob(bytes(blob)),
        Value::Null | Value::Integer(_) | Value::Real(_) => cell.clone(),
    }
}

fn length(cell: &Value) -> usize {
    cell.as_text().map_or_else(|| cell.bytes().len(), |text| text.chars().count())
}

pub(super) fn json_chars(value: &impl Serialize) -> usize {
    serde_json::to_string(value).map_or(0, |json| json.chars().count())
}
