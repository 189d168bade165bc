//! The providers and their funds, for a person who is choosing what to review next.

use std::collections::HashMap;
use std::path::PathBuf;

use alpha_documents::{DocumentError, Reading, StoredFile};
use alpha_facts::Genre;
use alpha_replica::read::Value;
use indexmap::IndexMap;
use serde::Serialize;

use crate::ledger::Scope;
use crate::rules::Rule;
use crate::schema::{NOTES, PROCESSED, REVIEW_STAMP, Record, Subject};
use crate::{Funds, FundsError, Result, Via};

/// What every fund should have, wherever it is listed.
const ESSENTIALS: [&str; 10] = [
    "FundName",
    "ISIN",
    "MIC",
    "InceptionDate",
    "FundDomicile",
    "AssetClass",
    "FundType",
    "FundUrl",
    "FundFactSheetUrl",
    "FundProspectusUrl",
];

#[derive(Debug, Default, Serialize, specta::Type)]
pub struct Provider {
    pub name: String,
    /// None for a name that only funds have.
    pub key: Option<i64>,
    pub last_review: Option<String>,
    pub review_finished: bool,
    pub notes: String,
    /// The share of its funds' essential values that the origin has, in percent.
    pub complete: u32,
    pub open_edits: u32,
    pub funds: Vec<FundSummary>,
}

#[derive(Debug, Serialize, specta::Type)]
pub struct FundSummary {
    pub key: i64,
    pub label: String,
    pub name: String,
    pub missing: Vec<&'static str>,
    pub processed: bool,
    pub closed: bool,
    pub open_edits: u32,
}

#[derive(Debug, Serialize, specta::Type)]
pub struct FundPage {
    pub label: String,
    pub name: String,
    pub provider: String,
    pub cells: Vec<Cell>,
    pub folder: PathBuf,
    pub documents: Vec<DocumentView>,
}

/// A value as the origin has it.
#[derive(Debug, Serialize, specta::Type)]
pub struct Cell {
    pub column: String,
    pub value: Value,
    /// What a new value must be; nothing if the column cannot be edited.
    pub expected: Option<&'static str>,
}

#[derive(Debug, Serialize, specta::Type)]
pub struct DocumentView {
    pub stored: StoredFile,
    /// Neither this nor `unreadable` is given while it is being read.
    pub genre: Option<Genre>,
    pub unreadable: Option<String>,
    /// The pages that failed, were partly read or are mostly picture.
    pub unread_pages: Vec<u32>,
}

impl Funds {
    /// In order of name. A name that repeats is listed once, with its first row.
    pub fn providers(&self) -> Result<Vec<Provider>> {
        let rows = self.with_ledger(|ledger| ledger.read(|ledger| ledger.rows(Scope::Open)))?;
        let mut open = HashMap::<_, u32>::new();
        for row in rows.iter().filter(|row| row.present) {
            *open.entry((row.subject, row.key)).or_default() +=
                row.edits.iter().filter(|edit| edit.state.is_open()).count() as u32;
        }
        let open = |subject, key| open.get(&(subject, key)).copied().unwrap_or_default();

        let snapshot = self.replica.read()?;
        let mut providers = IndexMap::<String, Provider>::new();
        if let Ok(table) = Subject::Provider.table(&snapshot) {
            for (key, row) in
                Record::all(&snapshot, &table, &["Name", REVIEW_STAMP, "ReviewFinished", NOTES])?
            {
                providers.entry(row.get("Name").to_string()).or_insert_with_key(|name| Provider {
                    name: name.clone(),
                    key: Some(key),
                    last_review: Some(row.get(REVIEW_STAMP))
                        .filter(|at| !at.is_blank())
                        .map(Value::to_string),
                    review_finished: is_set(row.get("ReviewFinished")),
                    notes: row.get(NOTES).to_string(),
                    open_edits: open(Subject::Provider, key),
                    ..Provider::default()
                });
            }
        }
        let labels = ["FundProvider", "FundTicker", "FundTickerUnique", "FundClosed", PROCESSED];
        let columns = [&ESSENTIALS[..], &labels].concat();
        for (key, fund) in Record::all(&snapshot, &*Subject::Fund.table(&snapshot)?, &columns)? {
            let provider = providers.entry(fund.get("FundProvider").to_string());
            let provider = provider
                .or_insert_with_key(|name| Provider { name: name.clone(), ..Provider::default() });
            provider.open_edits += open(Subject::Fund, key);
            provider.funds.push(FundSummary {
                key,
                label: fund.ticker(),
                name: fund.get("FundName").to_string(),
                missing: ESSENTIALS
                    .into_iter()
                    .filter(|column| fund.get(column).is_blank())
                    .collect(),
                processed: is_set(fund.get(PROCESSED)),
                closed: is_set(fund.get("FundClosed")),
                open_edits: open(Subject::Fund, key),
            });
        }
        providers.sort_by_cached_key(|name, _| name.to_lowercase());
        Ok(providers.into_values().map(Provider::with_completeness).collect())
    }

    pub fn fund_page(&self, key: i64) -> Result<FundPage> {
        let snapshot = self.replica.read()?;
        let table = Subject::Fund.table(&snapshot)?;
        let fund = Record::fetch(&snapshot, &table, key)?.ok_or(FundsError::UnknownFund(key))?;
        let editable = Subject::Fund.editable_columns(Via::App);
        let cell = |name: String| {
            let rule = editable.iter().find(|(column, _)| column.eq_ignore_ascii_case(&name));
            let value = fund.get(&name).clone();
            let expected = rule.map(|&(_, rule)| Rule::expected(rule));
            Cell { column: rule.map_or(name, |(column, _)| (*column).into()), value, expected }
        };
        let folder = self.folder_of(&fund);
        let documents = match self.library.entries(&folder) {
            Ok(entries) => Vec::from_iter(
                entries.into_iter().map(|entry| DocumentView::of(entry.reading(), entry.stored)),
            ),
            Err(mistake @ DocumentError::BadLabels(..)) => {
                let unread =
                    |stored| DocumentView::of(Reading::Unreadable(mistake.to_string()), stored);
                folder.files()?.into_iter().map(unread).collect()
            }
            Err(error) => return Err(error.into()),
        };
        Ok(FundPage {
            label: fund.ticker(),
            name: fund.get("FundName").to_string(),
            provider: fund.get("FundProvider").to_string(),
            cells: table.column_names().into_iter().map(cell).collect(),
            documents,
            folder: folder.path().into(),
        })
    }
}

impl DocumentView {
    fn of(reading: Reading, stored: StoredFile) -> Self {
        let unread = Self { stored, genre: None, unreadable: None, unread_pages: Vec::new() };
        match reading {
            Reading::Waiting => unread,
            Reading::Unreadable(reason) => Self { unreadable: Some(reason), ..unread },
            Reading::Read(summary) => {
                let unread_pages = summary.flaws.iter().map(|&(page, _)| page).collect();
                Self { genre: Some(summary.genre), unread_pages, ..unread }
            }
        }
    }
}

impl Provider {
    fn with_completeness(self) -> Self {
        let wanted = self.funds.len() * ESSENTIALS.len();
        let missing: usize = self.funds.iter().map(|fund| fund.missing.len()).sum();
        Self {
            complete: (100 * (wanted - missing)).checked_div(wanted).unwrap_or_default() as u32,
            ..self
        }
    }
}

fn is_set(flag: &Value) -> bool {
    !matches!(&*flag.to_string().trim().to_lowercase(), "" | "0" | "0.0" | "false" | "no")
}
