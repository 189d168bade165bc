//! Fitting rows into a result that every client passes on whole, and saying what was left out.

use alpha_replica::read::Value;
use indexmap::IndexMap;
use serde::Serialize;

use super::overlay::LaidOver;

/// The strictest client cuts a result at about 12,000 characters without telling the server.
const PAGE_CHARS: usize = 10_000;

/// A cell is never cut shorter than this, however wide its row.
const MIN_CELL_CHARS: usize = 80;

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
            self.clip(&mut cells, char_offset);
        }
        self.rows.push(cells);
        self.edits.extend(edits);
        fits
    }

    /// Cuts the longest cells to one length, which leaves the short ones whole.
    fn clip(&mut self, cells: &mut Cells, char_offset: usize) {
        let sizes: Vec<_> = cells.values().map(json_chars).collect();
        let room = PAGE_CHARS.saturating_sub(self.chars - sizes.iter().sum::<usize>());
        let fits = |cap| sizes.iter().map(|&size| size.min(cap)).sum::<usize>() <= room;
        let cap = largest(PAGE_CHARS, fits).max(MIN_CELL_CHARS);
        for ((column, cell), _) in cells.iter_mut().zip(sizes).filter(|(_, size)| *size > cap) {
            let mut kept = largest(cap, |length| json_chars(&part(cell, 0, length)) <= cap);
            if cell.as_text().is_none() {
                // Whole groups of three bytes let a reader join the parts' base64 as it is.
                kept -= kept % 3;
            }
            self.clipped.push(Clipped {
                column: column.clone(),
                total_chars: char_offset + length(cell),
                next_char_offset: char_offset + kept,
            });
            *cell = part(cell, 0, kept);
        }
    }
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

fn json_chars(value: &impl Serialize) -> usize {
    serde_json::to_string(value).map_or(0, |json| json.chars().count())
}
