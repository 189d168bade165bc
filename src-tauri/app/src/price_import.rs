//! Importing prices from files and from the replica.

use std::path::PathBuf;
use std::time::Duration;

use alpha_base::Problem;
use alpha_base::cancel::{Cancel, Limits};
use alpha_base::sqlite::quote_name;
use alpha_prices::{
    Choices, HoldOut, Import, Input, Obstacle, Preview, PricesError, Progress, Saved, SetName,
    Source, Stage, Table, TableKind,
};
use alpha_replica::query::Query;

use crate::Desk;

/// A page must be read within the time that any query has.
const PAGE_ROWS: usize = 500_000;
const PAGE_CHARS: usize = 64 << 20;
const PREVIEW_ROWS: usize = 100_000;
const MAX_ROWS: usize = 10_000_000;
const MAX_BYTES: u64 = 1 << 30;

/// Where some of an import's rows come from.
#[derive(Debug, Clone)]
pub enum PriceOrigin {
    /// A file or a folder.
    Path(PathBuf),
    /// A table or view of the replica.
    Table(String),
    Query(String),
}

#[derive(Debug, Clone)]
pub struct PriceImport {
    pub name: String,
    /// Each with its kind, where its header is not to say.
    pub origins: Vec<(PriceOrigin, Option<TableKind>)>,
    pub choices: Choices,
    pub hold_out: Option<HoldOut>,
}

impl Desk {
    pub fn preview_prices(&self, import: &PriceImport) -> Result<Preview, Problem> {
        let (sources, are_whole) = self.price_sources(import, PREVIEW_ROWS, &Cancel::default())?;
        Ok(self.lab().prices().preview(&import.name, &sources, &import.choices, are_whole)?)
    }

    /// `by` is recorded if the seal moves.
    pub fn import_prices(
        &self,
        import: &PriceImport,
        by: &str,
        report: &(dyn Fn(Progress) + Sync),
        cancel: &Cancel,
    ) -> Result<Saved, Obstacle> {
        let name: SetName = import.name.parse()?;
        report(Progress { stage: Stage::Reading, percent: None });
        let (sources, are_whole) = self.price_sources(import, MAX_ROWS, cancel)?;
        if !are_whole {
            let fault = "The database gives more than 10 million rows, or more than 1 GiB";
            return Err(PricesError::OverLimit(fault.into()).into());
        }
        let (choices, hold_out) = (import.choices.clone(), import.hold_out);
        let import = Import { name, sources, choices, hold_out, by: by.into() };
        Ok(self.lab().prices().import(&import, report, cancel)?)
    }

    /// With whether every query ended within `most_rows`.
    fn price_sources(
        &self,
        import: &PriceImport,
        most_rows: usize,
        cancel: &Cancel,
    ) -> Result<(Vec<Source>, bool), Problem> {
        let (mut sources, mut are_whole) = (Vec::new(), true);
        let mut query = |name: &str, sql: String| {
            let (table, is_whole) = self.price_rows(name, sql, most_rows, cancel)?;
            are_whole &= is_whole;
            Ok::<_, Problem>(Input::Table(table))
        };
        for (origin, kind) in &import.origins {
            let input = match origin {
                PriceOrigin::Path(path) => Input::Path(path.clone()),
                PriceOrigin::Table(name) => {
                    query(name, format!("SELECT * FROM {}", quote_name(name)))?
                }
                PriceOrigin::Query(sql) => query("the query", sql.clone())?,
            };
            sources.push(Source { input, kind: *kind });
        }
        Ok((sources, are_whole))
    }

    fn price_rows(
        &self,
        name: &str,
        sql: String,
        most_rows: usize,
        cancel: &Cancel,
    ) -> Result<(Table, bool), Problem> {
        let (replica, limits) = (self.review().replica(), Limits::new(cancel, Duration::MAX));
        let (limit, permitted) = (PAGE_ROWS.min(most_rows), self.settings().tables.clone());
        let mut query = Query { sql, limit, offset: 0, max_chars: PAGE_CHARS, permitted };
        'afresh: loop {
            let version = replica.read()?.version();
            let mut page = replica.query(&query, &limits)?;
            let mut table = Table::new(name, &page.columns);
            loop {
                page.rows.iter().for_each(|row| table.push(row));
                match page.next_offset {
                    None => return Ok((table, true)),
                    Some(read) if read >= most_rows as u64 || table.bytes() > MAX_BYTES => {
                        return Ok((table, false));
                    }
                    Some(read) => query.offset = read,
                }
                page = replica.query(&query, &limits)?;
                // Pages from before and after a sync do not make one table.
                if replica.read()?.version() != version {
                    query.offset = 0;
                    continue 'afresh;
                }
            }
        }
    }
}
