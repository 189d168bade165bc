//! The providers and their funds, for a person who is choosing what to review next.

use std::collections::HashMap;

use alpha_base::names;
use alpha_replica::read::Value;
use alpha_review::{CellChange, EditView, NamedRow, Person, Record, RowKey, RowPage, RowRef};
use indexmap::IndexMap;
use serde::Serialize;

use crate::{FUNDS, Funds, NOTES, PROVIDERS, REVIEW_STAMP, Result};

const FINISHED: &str = "ReviewFinished";

#[derive(Debug, Serialize, specta::Type)]
pub struct Provider {
    pub name: String,
    /// None for a name that only funds have.
    pub key: Option<RowKey>,
    pub last_review: Option<String>,
    pub review_finished: bool,
    pub notes: String,
    /// The share of its funds' essential values that the origin has, in percent.
    pub complete: u32,
    pub open_edits: u32,
    /// The table that its funds are in.
    pub funds_table: &'static str,
    pub funds: Vec<FundSummary>,
    /// Those that are waiting to be added.
    pub new_funds: Vec<NamedRow>,
}

#[derive(Debug, Serialize, specta::Type)]
pub struct FundSummary {
    pub key: RowKey,
    pub label: String,
    pub name: String,
    pub missing: Vec<String>,
    pub processed: bool,
    pub closed: bool,
    pub open_edits: u32,
}

impl Funds<'_> {
    /// In order of name. A name that repeats is listed once, with its first row.
    pub fn providers(self) -> Result<Vec<Provider>> {
        let (open_of_providers, open_of_funds) =
            (self.open_edits(PROVIDERS)?, self.open_edits(FUNDS)?);
        let profile = self.review.tables().profile()?;
        let essentials =
            profile.table(FUNDS).map(|table| &table.essentials[..]).unwrap_or_default();

        let snapshot = self.review.replica().read()?;
        let mut providers = IndexMap::<String, Provider>::new();
        if let Ok(table) = snapshot.table(PROVIDERS) {
            for row in
                Record::all(&snapshot, &table, &["ID", "Name", REVIEW_STAMP, FINISHED, NOTES])?
            {
                providers.entry(row.get("Name").to_string()).or_insert_with_key(|name| Provider {
                    key: Some(key_of(&row)),
                    last_review: Some(row.get(REVIEW_STAMP))
                        .filter(|at| !at.is_blank())
                        .map(Value::to_string),
                    review_finished: is_set(row.get(FINISHED)),
                    notes: row.get(NOTES).to_string(),
                    open_edits: open_of_providers(&row),
                    ..Provider::named(name)
                });
            }
        }
        let shown = [
            "ID",
            "FundProvider",
            "FundTickerUnique",
            "FundTicker",
            "FundName",
            "FundClosed",
            "Processed",
        ];
        let columns =
            Vec::from_iter(shown.into_iter().chain(essentials.iter().map(String::as_str)));
        for fund in Record::all(&snapshot, &snapshot.table(FUNDS)?, &columns)? {
            let provider = providers.entry(fund.get("FundProvider").to_string());
            let provider = provider.or_insert_with_key(|name| Provider::named(name));
            let mut tickers =
                ["FundTickerUnique", "FundTicker"].into_iter().map(|column| fund.get(column));
            provider.open_edits += open_of_funds(&fund);
            provider.funds.push(FundSummary {
                key: key_of(&fund),
                label: tickers
                    .find(|ticker| !ticker.is_blank())
                    .map(Value::to_string)
                    .unwrap_or_default(),
                name: fund.get("FundName").to_string(),
                missing: essentials
                    .iter()
                    .filter(|column| fund.get(column).is_blank())
                    .cloned()
                    .collect(),
                processed: is_set(fund.get("Processed")),
                closed: is_set(fund.get("FundClosed")),
                open_edits: open_of_funds(&fund),
            });
        }
        for (fund, open_edits) in self.review.rows().being_added(FUNDS)? {
            let provider = providers.entry(fund.names.group.clone());
            let provider = provider.or_insert_with_key(|name| Provider::named(name));
            provider.open_edits += open_edits;
            provider.new_funds.push(fund);
        }
        providers.sort_by_cached_key(|name, _| names::sort_key(name));
        Ok(providers
            .into_values()
            .map(|provider| provider.with_completeness(essentials.len()))
            .collect())
    }

    /// The provider under which a row is listed, if it is a fund or a provider.
    pub fn provider_of(self, page: &RowPage) -> Option<String> {
        let is_listed =
            [FUNDS, PROVIDERS].iter().any(|table| table.eq_ignore_ascii_case(&page.row.table));
        (is_listed && self.are_in_database()).then(|| page.names.group.clone())
    }

    /// Proposes that a provider's review is finished, or that it is not.
    pub fn set_review_finished(
        self,
        by: &Person,
        provider: RowKey,
        finished: bool,
    ) -> Result<Vec<EditView>> {
        let (row, value) = (RowRef::new(PROVIDERS, provider), Some(u8::from(finished).to_string()));
        Ok(self.review.proposals(by).set_cell(CellChange {
            row,
            column: FINISHED.into(),
            value,
            source: None,
        })?)
    }

    fn open_edits(self, table: &str) -> Result<impl Fn(&Record) -> u32> {
        let rows = self.review.edits().open_by_row(table)?.into_iter();
        let open: HashMap<_, _> = rows.map(|(key, count)| (key.to_string(), count)).collect();
        Ok(move |row: &Record| open.get(&key_of(row).to_string()).copied().unwrap_or_default())
    }
}

impl Provider {
    fn named(name: &str) -> Self {
        Self {
            name: name.into(),
            key: None,
            last_review: None,
            review_finished: false,
            notes: String::new(),
            complete: 0,
            open_edits: 0,
            funds_table: FUNDS,
            funds: Vec::new(),
            new_funds: Vec::new(),
        }
    }

    fn with_completeness(self, essentials: usize) -> Self {
        let wanted = self.funds.len() * essentials;
        let missing: usize = self.funds.iter().map(|fund| fund.missing.len()).sum();
        Self {
            complete: (100 * (wanted - missing)).checked_div(wanted).unwrap_or_default() as u32,
            ..self
        }
    }
}

fn key_of(row: &Record) -> RowKey {
    RowKey::One(row.get("ID").clone())
}

fn is_set(flag: &Value) -> bool {
    !matches!(&*flag.to_string().trim().to_lowercase(), "" | "0" | "0.0" | "false" | "no")
}
