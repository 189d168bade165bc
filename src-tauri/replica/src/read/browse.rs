//! Reading a sorted table from any place in it, and counting its rows by value.

use alpha_base::sqlite::{AsJson, quote_name};
use rusqlite::params_from_iter;

use super::{Column, Filter, ReadError, Snapshot, Table, Value};

#[derive(Debug, Clone, Copy)]
pub struct Order<'a> {
    pub column: &'a Column,
    pub descending: bool,
}

/// The rowids of the matching rows, in order. With them any page costs what the first does.
#[derive(Debug)]
pub struct Places {
    rowid: &'static str,
    ids: Vec<i64>,
}

impl Places {
    pub fn count(&self) -> u64 {
        self.ids.len() as u64
    }
}

impl Snapshot {
    /// `None` for a view, and for a table without rowids.
    pub fn places(
        &self,
        table: &Table,
        filter: &Filter,
        order: Option<Order>,
    ) -> Result<Option<Places>, ReadError> {
        let Some(rowid) = self.rowid_name(table)? else { return Ok(None) };
        let sql = format!(
            "SELECT {rowid} FROM {} {}",
            filter.source(table),
            self.order_by(table, order)?
        );
        let mut ids = self.db().prepare(&sql)?;
        let ids = ids.query_map(params_from_iter(&filter.parameters), |row| row.get(0))?;
        Ok(Some(Places { rowid, ids: ids.collect::<Result<_, _>>()? }))
    }

    /// Whole rows.
    pub fn rows_at(
        &self,
        table: &Table,
        places: &Places,
        offset: u32,
        limit: u32,
    ) -> Result<Vec<Vec<Value>>, ReadError> {
        let ids = Vec::from_iter(places.ids.iter().skip(offset as usize).take(limit as usize));
        let cells = table.columns.iter().map(|column| format!("own.{}", quote_name(&column.name)));
        let sql = format!(
            "SELECT {} FROM json_each(?) AS place CROSS JOIN {} AS own ON own.{} = place.value ORDER BY place.key",
            Vec::from_iter(cells).join(", "),
            quote_name(&table.name),
            places.rowid
        );
        Ok(self.rows(&sql, [AsJson(ids)])?)
    }

    /// Whole rows, at a cost that grows with `offset`.
    pub fn rows_in_order(
        &self,
        table: &Table,
        filter: &Filter,
        order: Option<Order>,
        offset: u32,
        limit: u32,
    ) -> Result<Vec<Vec<Value>>, ReadError> {
        let (source, order) = (filter.source(table), self.order_by(table, order)?);
        let sql = format!("SELECT * FROM {source} {order} LIMIT {limit} OFFSET {offset}");
        Ok(self.rows(&sql, params_from_iter(&filter.parameters))?)
    }

    /// The commonest values of a column as text, each with its number of rows. A blank one is empty.
    pub fn commonest(
        &self,
        table: &Table,
        column: &Column,
        filter: &Filter,
        limit: usize,
    ) -> Result<Vec<(Value, u32)>, ReadError> {
        let name = quote_name(&column.name);
        let mut counts = self.db().prepare(&format!(
            "SELECT iif(trim({name}) != '', CAST({name} AS TEXT), '') COLLATE BINARY, count(*) FROM {}
             GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT {limit}",
            filter.source(table)
        ))?;
        let counts =
            counts.query_map(params_from_iter(&filter.parameters), |row| row.try_into())?;
        Ok(counts.collect::<Result<_, _>>()?)
    }

    /// Blank cells come last either way, and rows that tie keep the table's own order.
    fn order_by(&self, table: &Table, order: Option<Order>) -> rusqlite::Result<String> {
        let chosen = order.map(|Order { column, descending }| {
            let direction = if descending { "DESC" } else { "ASC" };
            format!(
                "nullif({}, '') COLLATE NOCASE {direction} NULLS LAST",
                quote_name(&column.name)
            )
        });
        let own = match self.rowid_name(table)? {
            Some(rowid) => vec![rowid.to_owned()],
            None => table.primary_key.iter().map(|name| quote_name(name)).collect(),
        };
        let terms = Vec::from_iter(chosen.into_iter().chain(own));
        Ok(if terms.is_empty() { String::new() } else { format!("ORDER BY {}", terms.join(", ")) })
    }
}
