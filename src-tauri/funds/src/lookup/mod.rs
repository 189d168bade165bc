//! What an assistant may read: the permitted tables, with waiting edits laid over them.

mod edits;
mod overlay;
pub(crate) mod page;
mod query;
mod search;

use alpha_replica::read::Filter;
pub use edits::{Check, ListEdits, ListedEdits};
use overlay::LaidOver;
use page::{Cells, Clipped, Page};
use query::Query;
pub use search::SearchRows;
use serde::{Deserialize, Serialize};

use crate::{Funds, FundsError, Result};

const MAX_LIMIT: i64 = 1000;

#[derive(Debug, Clone, Default, Deserialize)]
pub struct GetRow {
    pub table: String,
    pub key: String,
    pub key_column: Option<String>,
    /// Returns only this cell, from `char_offset` on.
    pub column: Option<String>,
    pub char_offset: usize,
}

#[derive(Debug, Clone, Default, Deserialize)]
pub struct FindRows {
    pub table: String,
    pub column: String,
    pub value: String,
    pub columns: Option<Vec<String>>,
    pub limit: i64,
    pub offset: i64,
    /// With one entry in `columns`, returns that cell of one row from here on.
    pub char_offset: usize,
}

#[derive(Debug, Serialize)]
pub struct Tables {
    pub result: Vec<TableSummary>,
}

#[derive(Debug, Serialize)]
pub struct TableSummary {
    pub table: String,
    pub primary_key: Vec<String>,
    pub columns: Vec<String>,
    /// `None` if the table needs an extension that only the origin has.
    pub rows: Option<u64>,
}

#[derive(Debug, Serialize)]
pub struct FoundRow {
    pub found: bool,
    pub table: String,
    pub key: String,
    pub row: Option<Cells>,
    /// How many rows have this key; `row` is the first.
    pub matches: u64,
    #[serde(flatten)]
    pub remarks: Remarks,
}

#[derive(Debug, Serialize)]
pub struct FoundRows {
    pub result: Vec<Cells>,
    pub total: u64,
    pub truncated: bool,
    pub next_offset: Option<u64>,
    #[serde(flatten)]
    pub remarks: Remarks,
}

/// How the values of a result differ from what the replica holds.
#[derive(Debug, Serialize)]
pub struct Remarks {
    pub edits: Vec<LaidOver>,
    pub clipped: Vec<Clipped>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<&'static str>,
}

impl Funds {
    pub fn list_tables(&self) -> Result<Tables> {
        let snapshot = self.replica.read()?;
        let summary = |name: String| match snapshot.table(&name) {
            Ok(table) => Ok(TableSummary {
                rows: Some(snapshot.count(&table, &Filter::all())?),
                columns: table.column_names(),
                primary_key: table.primary_key.clone(),
                table: name,
            }),
            Err(error) if error.to_string().contains("no such module") => {
                Ok(TableSummary { table: name, primary_key: vec![], columns: vec![], rows: None })
            }
            Err(error) => Err(FundsError::from(error)),
        };
        let result = self.readable_tables(&snapshot)?.into_iter().map(summary);
        Ok(Tables { result: result.collect::<Result<_>>()? })
    }

    pub fn get_row(&self, request: &GetRow) -> Result<FoundRow> {
        let (mut page, matches) = self.look_up(&Query {
            table: &request.table,
            column: request.key_column.as_deref(),
            value: &request.key,
            columns: request.column.as_slice(),
            limit: 1,
            offset: 0,
            char_offset: request.char_offset,
        })?;
        let row = page.rows.pop();
        let advice = "To read on in a clipped cell, repeat this call with `column`, and with its \
                      `next_char_offset` as `char_offset`.";
        Ok(FoundRow {
            found: row.is_some(),
            table: request.table.clone(),
            key: request.key.clone(),
            row,
            matches,
            remarks: Remarks::on(page, advice),
        })
    }

    pub fn find_rows(&self, request: &FindRows) -> Result<FoundRows> {
        if !(1..=MAX_LIMIT).contains(&request.limit) {
            return Err(FundsError::BadArgument(format!("`limit` must be from 1 to {MAX_LIMIT}")));
        }
        let offset = u64::try_from(request.offset)
            .map_err(|_| FundsError::BadArgument("`offset` must be 0 or more".into()))?;
        let (mut page, total) = self.look_up(&Query {
            table: &request.table,
            column: Some(&request.column),
            value: &request.value,
            columns: request.columns.as_deref().unwrap_or_default(),
            limit: if request.char_offset > 0 { 1 } else { request.limit as usize },
            offset,
            char_offset: request.char_offset,
        })?;
        let result = std::mem::take(&mut page.rows);
        let advice = "To read on in a clipped cell, repeat this call with only that column in \
                      `columns`, and with its `next_char_offset` as `char_offset`.";
        Ok(FoundRows::new(result, offset, total, Remarks::on(page, advice)))
    }
}

impl FoundRows {
    fn new(result: Vec<Cells>, offset: u64, total: u64, remarks: Remarks) -> Self {
        let next_offset = Some(offset + result.len() as u64).filter(|&next| next < total);
        Self { result, total, truncated: next_offset.is_some(), next_offset, remarks }
    }
}

impl Remarks {
    fn on(page: Page, advice: &'static str) -> Self {
        let note = (!page.clipped.is_empty()).then_some(advice);
        Self { edits: page.edits, clipped: page.clipped, note }
    }
}
