//! What an assistant may read: the permitted tables, a page at a time.

use alpha_base::Problem;
use alpha_review::{
    LaidOver, Lookup, Matching, Result, Review, ReviewError, RowKey, TableDescription, TableSummary,
};
use serde::{Deserialize, Serialize};

use super::page::{Cells, Clipped, Page};
use super::rows::{readable, readable_tables};
use super::{Answer, Assistant, Call};

#[derive(Debug, Clone, Deserialize)]
pub struct GetRow {
    pub table: String,
    pub key: RowKey,
    pub key_column: Option<String>,
    /// Returns only this cell, from `char_offset` on.
    pub column: Option<String>,
    pub char_offset: usize,
}

#[derive(Debug, Clone, Default, Deserialize)]
pub struct FindRows {
    pub table: String,
    pub column: String,
    /// `None` finds the cells that are NULL.
    pub value: Option<String>,
    pub columns: Option<Vec<String>>,
    pub limit: usize,
    pub offset: u64,
    /// With one entry in `columns`, returns that cell of one row from here on.
    pub char_offset: usize,
}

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

#[derive(Debug, Serialize)]
pub struct Tables {
    pub result: Vec<TableSummary>,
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
    /// In a search for the empty string, the rows that have NULL there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nulls_left_out: Option<u64>,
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

impl Assistant {
    pub fn list_tables(&self, call: &Call) -> Result<Answer<Tables>, Problem> {
        self.answer_from(call, |review| {
            let tables =
                readable_tables(review)?.into_iter().map(|name| review.rows().summary(&name));
            Ok(Tables { result: tables.collect::<Result<_>>()? })
        })
    }

    pub fn describe_table(
        &self,
        call: &Call,
        table: &str,
    ) -> Result<Answer<TableDescription>, Problem> {
        self.answer_from(call, |review| review.tables().describe(&readable(review, table)?))
    }

    pub fn get_row(&self, call: &Call, request: &GetRow) -> Result<Answer<FoundRow>, Problem> {
        let GetRow { table, key, key_column, column, char_offset } = request;
        let key = &match key {
            RowKey::One(value) => value.to_string(),
            composite => serde_json::json!(composite).to_string(),
        };
        let matching = match key_column {
            Some(column) => Matching::Equals { column, value: key },
            None => Matching::Key(key),
        };
        self.answer_from(call, |review| {
            let lookup = Lookup { table, matching, columns: column.as_slice(), offset: 0 };
            let (mut page, matches) = fill_page(review, call, &lookup, 1, *char_offset)?;
            let row = page.rows.pop();
            let advice = "To read on in a clipped cell, repeat this call with `column`, and with its \
                          `next_char_offset` as `char_offset`.";
            let (table, key, remarks) = (table.clone(), key.clone(), Remarks::on(page, advice));
            Ok(FoundRow { found: row.is_some(), table, key, row, matches, remarks })
        })
    }

    pub fn find_rows(&self, call: &Call, request: &FindRows) -> Result<Answer<FoundRows>, Problem> {
        let &FindRows { ref table, ref column, ref value, ref columns, limit, offset, char_offset } =
            request;
        let nulls = Matching::IsNull(column);
        let matching = value.as_ref().map_or(nulls, |value| Matching::Equals { column, value });
        let columns = columns.as_deref().unwrap_or_default();
        let limit = if char_offset > 0 { 1 } else { limit };
        self.answer_from(call, |review| {
            let (page, total) = fill_page(
                review,
                call,
                &Lookup { table, matching, columns, offset },
                limit,
                char_offset,
            )?;
            let advice = "To read on in a clipped cell, repeat this call with only that column in \
                          `columns`, and with its `next_char_offset` as `char_offset`.";
            let mut found = FoundRows::of(page, offset, total, advice);
            if value.as_deref() == Some("") {
                let lookup = Lookup { table, matching: nulls, columns, offset: 0 };
                let left_out = review.rows().look_up(&lookup, call.limits, |_| false)?;
                let advice =
                    "The cells that are NULL are left out. To find those, set `value` to null.";
                found.nulls_left_out = Some(left_out);
                found.remarks.note = found.remarks.note.or((left_out > 0).then_some(advice));
            }
            Ok(found)
        })
    }

    /// Finds the rows that hold every word of the text, in any letter case and any of the columns.
    pub fn search_rows(
        &self,
        call: &Call,
        request: &SearchRows,
    ) -> Result<Answer<FoundRows>, Problem> {
        let &SearchRows { ref table, ref text, ref in_columns, ref columns, limit, offset } =
            request;
        let [in_columns, columns] =
            [in_columns, columns].map(|names| names.as_deref().unwrap_or_default());
        self.answer_from(call, |review| {
            if text.trim().is_empty() {
                return Err(ReviewError::BadArgument("`text` is empty".into()));
            }
            let lookup =
                Lookup { table, matching: Matching::Words { text, in_columns }, columns, offset };
            let (page, total) = fill_page(review, call, &lookup, limit, 0)?;
            let advice =
                "To read on in a clipped cell, call get_row with `column` and `char_offset`.";
            Ok(FoundRows::of(page, offset, total, advice))
        })
    }
}

/// Returns a page, and how many rows match in all.
fn fill_page(
    review: &Review,
    call: &Call,
    lookup: &Lookup,
    limit: usize,
    char_offset: usize,
) -> Result<(Page, u64)> {
    if char_offset > 0 && lookup.columns.len() != 1 {
        let fault = "`char_offset` reads on in one cell, so name exactly one column";
        return Err(ReviewError::BadArgument(fault.into()));
    }
    readable(review, lookup.table)?;
    let mut page = Page::default();
    let total = review.rows().look_up(lookup, call.limits, |row| {
        page.rows.len() < limit && page.add(row.cells, row.edits, char_offset)
    })?;
    Ok((page, total))
}

impl FoundRows {
    fn of(mut page: Page, offset: u64, total: u64, advice: &'static str) -> Self {
        let (result, remarks) = (std::mem::take(&mut page.rows), Remarks::on(page, advice));
        let next_offset = Some(offset + result.len() as u64).filter(|&next| next < total);
        Self {
            result,
            total,
            truncated: next_offset.is_some(),
            next_offset,
            nulls_left_out: None,
            remarks,
        }
    }
}

impl Remarks {
    fn on(page: Page, advice: &'static str) -> Self {
        let note = (!page.clipped.is_empty()).then_some(advice);
        Self { edits: page.edits, clipped: page.clipped, note }
    }
}
