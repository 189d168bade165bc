//! `search_rows`: for when the exact value is not known.

use alpha_base::cancel::Limits;
use alpha_replica::read::{Filter, Value};
use serde::Deserialize;

use super::overlay::Overlay;
use super::page::{Cells, Page};
use super::query::named_columns;
use super::{FoundRows, Remarks};
use crate::{Funds, FundsError, Result};

const MAX_TEXT_BYTES: usize = 1024;

#[derive(Debug, Clone, Default, Deserialize)]
pub struct SearchRows {
    pub table: String,
    pub text: String,
    /// Where to look; by default in every column.
    pub in_columns: Option<Vec<String>>,
    pub columns: Option<Vec<String>>,
    pub limit: usize,
    pub offset: u64,
}

impl Funds {
    /// Finds the rows that hold every word of the text, in any letter case and any of the columns.
    pub fn search_rows(&self, request: &SearchRows, limits: &Limits) -> Result<FoundRows> {
        if request.text.len() > MAX_TEXT_BYTES {
            return Err(FundsError::TooMuch { what: "bytes in a search", limit: MAX_TEXT_BYTES });
        }
        let text = request.text.to_lowercase();
        let words: Vec<_> = text.split_whitespace().collect();
        if words.is_empty() {
            return Err(FundsError::BadArgument("`text` is empty".into()));
        }
        self.with_own_ledger(|ledger| {
            ledger.read(|ledger| {
                let snapshot = self.replica.read()?;
                let table = snapshot.table_among(self.readable_tables(&snapshot)?, &request.table)?;
                let overlay = Overlay::of(ledger, &snapshot, &table);
                let searched = named_columns(&table, request.in_columns.as_deref().unwrap_or_default())?;
                let shown = named_columns(&table, request.columns.as_deref().unwrap_or_default())?;
                let all = named_columns(&table, &[])?;
                snapshot.scan(&table, &all, &Filter::all(), 0, |rows| {
                    let (mut page, mut total, mut has_room) = (Page::default(), 0, true);
                    for values in rows {
                        limits.check()?;
                        let mut cells: Cells = table.column_names().into_iter().zip(values?).collect();
                        let mut edits = match &overlay {
                            Some(overlay) => overlay.lay_over(&cells[&overlay.key.name].clone(), &mut cells)?,
                            None => Vec::new(),
                        };
                        if !holds_all(searched.iter().map(|column| &cells[&column.name]), &words) {
                            continue;
                        }
                        total += 1;
                        if has_room && total > request.offset && page.rows.len() < request.limit {
                            let row: Cells = shown.iter().map(|c| (c.name.clone(), cells[&c.name].clone())).collect();
                            edits.retain(|edit| row.contains_key(&edit.column));
                            has_room = page.add(row, edits, 0);
                        }
                    }
                    let result = std::mem::take(&mut page.rows);
                    let advice = "To read on in a clipped cell, call get_row with `column` and `char_offset`.";
                    Ok(FoundRows::new(result, request.offset, total, Remarks::on(page, advice)))
                })
            })
        })
    }
}

fn holds_all<'a>(cells: impl Iterator<Item = &'a Value>, words: &[&str]) -> bool {
    let texts = cells.filter(|cell| !matches!(cell, Value::Blob(_)));
    let texts: Vec<_> = texts.map(|cell| cell.to_string().to_lowercase()).collect();
    words.iter().all(|word| texts.iter().any(|text| text.contains(word)))
}
