//! Running one lookup against the replica and the ledger together.

use alpha_replica::read::{Column, Filter, Snapshot, Table, Value};

use super::overlay::Overlay;
use super::page::Page;
use crate::{Funds, FundsError, Result};

/// A lookup in the terms that `get_row` and `find_rows` share.
pub(super) struct Query<'a> {
    pub table: &'a str,
    /// `None` for the primary key.
    pub column: Option<&'a str>,
    pub value: &'a str,
    pub columns: &'a [String],
    pub limit: usize,
    pub offset: u64,
    pub char_offset: usize,
}

impl Funds {
    /// Returns a page, and how many rows match in all.
    pub(super) fn look_up(&self, query: &Query) -> Result<(Page, u64)> {
        if query.char_offset > 0 && query.columns.len() != 1 {
            let fault = "`char_offset` reads on in one cell, so name exactly one column";
            return Err(FundsError::BadArgument(fault.into()));
        }
        self.with_ledger(|ledger| {
            ledger.read(|ledger| {
                let snapshot = self.replica.read()?;
                let table = snapshot.table_among(self.readable_tables(&snapshot)?, query.table)?;
                let overlay = Overlay::of(ledger, &snapshot, &table);
                let column = query.key_column(&table)?;
                let mut filter = Filter::equals(column, query.value);
                // No edit changes a key.
                if let Some(overlay) =
                    overlay.as_ref().filter(|overlay| overlay.key.name != column.name)
                {
                    let matches =
                        |value: &Value| *value != Value::Null && value.to_string() == query.value;
                    filter = overlay.adjust(filter, column, matches)?;
                }
                query.fill_page(&snapshot, &table, &filter, overlay.as_ref())
            })
        })
    }

    pub(super) fn readable_tables(&self, snapshot: &Snapshot) -> Result<Vec<String>> {
        let mut names = snapshot.table_names()?;
        if let Some(permitted) = &self.settings.tables {
            names.retain(|name| permitted.iter().any(|table| table.eq_ignore_ascii_case(name)));
        }
        Ok(names)
    }
}

impl Query<'_> {
    fn key_column<'t>(&self, table: &'t Table) -> Result<&'t Column> {
        match (self.column, &table.primary_key[..]) {
            (Some(name), _) => Ok(table.column(name)?),
            (None, [key]) => Ok(table.column(key)?),
            (None, _) => Err(FundsError::BadArgument(format!(
                "{} has no primary key of one column, so `key_column` must name one of: {}",
                table.name,
                table.column_names().join(", "),
            ))),
        }
    }

    fn fill_page(
        &self,
        snapshot: &Snapshot,
        table: &Table,
        filter: &Filter,
        overlay: Option<&Overlay>,
    ) -> Result<(Page, u64)> {
        let shown = named_columns(table, self.columns)?;
        let mut read = shown.clone();
        read.extend(overlay.map(|overlay| overlay.key));
        let (page, has_more) = snapshot.scan(table, &read, filter, self.offset, |rows| {
            let mut page = Page::default();
            for values in rows.take(self.limit) {
                let mut values = values?;
                let key = values.split_off(shown.len());
                let mut cells =
                    shown.iter().map(|column| column.name.clone()).zip(values).collect();
                let edits = match overlay {
                    Some(overlay) => overlay.lay_over(&key[0], &mut cells)?,
                    None => Vec::new(),
                };
                if !page.add(cells, edits, self.char_offset) {
                    return Ok((page, true));
                }
            }
            Ok::<_, FundsError>((page, rows.next().transpose()?.is_some()))
        })?;
        let is_all = self.offset == 0 && !has_more;
        let total = if is_all { page.rows.len() as u64 } else { snapshot.count(table, filter)? };
        Ok((page, total))
    }
}

/// All of them, if none is named.
pub(super) fn named_columns<'t>(table: &'t Table, names: &[String]) -> Result<Vec<&'t Column>> {
    match names {
        [] => Ok(table.columns.iter().collect()),
        names => names.iter().map(|name| Ok(table.column(name)?)).collect(),
    }
}
