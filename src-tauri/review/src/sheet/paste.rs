//! A block of cells on its way to a spreadsheet or from one, through the clipboard.

use alpha_base::cancel::Limits;
use alpha_base::spreadsheet;
use alpha_replica::read::Value;

use super::Sheets;
use super::cell::Cell;
use super::export::{exportable, text_of};
use super::reading::ColumnReader;
use crate::batch::MAX_CELLS;
use crate::ledger::ActionName;
use crate::profile::Rule;
use crate::table::Record;
use crate::{BatchOutcome, CellProposal, GridView, Person, Result, ReviewError};

impl Sheets<'_> {
    /// The origin's values in `columns` of some of a view's rows, as text for the clipboard.
    pub fn copy(
        self,
        view: &GridView,
        columns: &[String],
        offset: u32,
        rows: u32,
        limits: &Limits,
    ) -> Result<String> {
        if columns.len() * rows as usize > MAX_CELLS {
            return Err(ReviewError::TooMuch { what: "cells to copy at once", limit: MAX_CELLS });
        }
        let records = self.review.grid().records(view, offset, rows, limits)?;
        // One code is more often on its way to a search box, where an apostrophe would be in the way.
        if let ([record], [column]) = (&records[..], columns) {
            let text = record.get(column).to_string();
            if text.chars().all(|c| c.is_alphanumeric() || " .".contains(c)) {
                return Ok(text);
            }
        }
        let cells = |record: &Record| {
            Vec::from_iter(columns.iter().map(|name| text_of(exportable(record.get(name)))))
        };
        Ok(spreadsheet::block(records.iter().map(cells)))
    }

    /// A clipboard's text, as rows of cells.
    pub fn split_block(text: &str) -> Vec<Vec<String>> {
        // The reader passes over empty lines, and in a block of one column each is a cell.
        let padded = String::from_iter(text.lines().flat_map(|line| [line, "\t\n"]));
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(b'\t')
            .has_headers(false)
            .flexible(true)
            .from_reader(padded.as_bytes());
        let cells = |record: csv::StringRecord| {
            Vec::from_iter(
                record.iter().take(record.len() - 1).map(|cell| cell.replace("\t\n", "\n")),
            )
        };
        reader.records().flatten().map(cells).collect()
    }

    /// Reads each value as an import does, and proposes several as one batch. An empty one changes nothing.
    pub fn paste(self, by: &Person, cells: &[CellProposal]) -> Result<BatchOutcome> {
        let Some(first) = cells.first() else { return Ok(BatchOutcome::default()) };
        let editable = self.review.editable(&self.review.replica.read()?, &first.row.table)?;
        let pasted = |cell: &CellProposal| Cell::Text(cell.value.clone().unwrap_or_default());
        let (mut read, mut refused) = (Vec::new(), Vec::new());
        for name in editable.table.column_names() {
            let column = Vec::from_iter(
                cells.iter().filter(|cell| cell.column == name).map(|cell| (cell, pasted(cell))),
            );
            let rule = editable.rule_of(&name).map_or(&Rule::Key, |known| &known.rule);
            let reader = ColumnReader::new(rule, column.iter().map(|(_, text)| text), None, false);
            for (cell, text) in column.iter().filter(|(_, text)| !text.is_empty()) {
                match reader.read(text, &Value::Null) {
                    _ if editable.rule_of(&name).is_none() => {
                        refused.push(cell.refused("this column cannot be edited".into()))
                    }
                    Ok(value) => read.push(CellProposal { value: Some(value), ..(*cell).clone() }),
                    Err(unclear) => refused.push(cell.refused(unclear.into_fault())),
                }
            }
        }
        let title = (cells.len() > 1).then(|| format!("Pasted into {}", editable.name()));
        let batches = self.review.batches();
        let mut outcome = batches.propose_as(by, ActionName::Propose, title.as_deref(), &read)?;
        outcome.refused.extend(refused);
        Ok(outcome)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_keeps_its_empty_cells_and_its_cells_of_several_lines() {
        assert_eq!(Sheets::split_block("a\r\n\r\nb\r\n"), [["a"], [""], ["b"]]);
        assert_eq!(
            Sheets::split_block("\"one\ntwo\"\t\n5\" disc\tx"),
            [["one\ntwo", ""], ["5\" disc", "x"]]
        );
    }
}
