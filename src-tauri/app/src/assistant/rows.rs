//! How a call names a row, and how its result does.

use alpha_funds::FUNDS;
use alpha_replica::read::ReadError;
use alpha_review::{Result, Review, ReviewError, RowKey, RowRef};
use serde::{Deserialize, Serialize};

/// A fund by its ID, or a row of any table by its key.
#[derive(Debug, Clone, Default, Deserialize)]
pub struct WhichRow {
    pub fund_id: Option<RowKey>,
    pub table: Option<String>,
    pub key: Option<RowKey>,
}

#[derive(Debug, Clone, Serialize)]
pub(super) struct RowHeading {
    /// These two repeat `key` and `label` for a fund.
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<RowKey>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fund: Option<String>,
    table: String,
    key: RowKey,
    label: String,
}

impl WhichRow {
    /// The table, if one is named or implied, and the key in it.
    pub(super) fn parts(&self, review: &Review) -> Result<(Option<String>, Option<RowKey>)> {
        let fault = |fault: &str| Err(ReviewError::BadArgument(fault.into()));
        match self {
            Self { fund_id: Some(id), table: None, key: None } => {
                Ok((Some(FUNDS.into()), Some(id.clone())))
            }
            Self { fund_id: Some(_), .. } => fault("Give either `fund_id`, or `table` and `key`"),
            Self { table: Some(table), key, .. } => {
                Ok((Some(readable(review, table)?), key.clone()))
            }
            Self { key: Some(_), .. } => fault("`key` needs `table`"),
            _ => Ok((None, None)),
        }
    }

    pub(super) fn required(&self, review: &Review) -> Result<RowRef> {
        match self.parts(review)? {
            (Some(table), Some(key)) => Ok(RowRef { table, key }),
            _ => Err(ReviewError::BadArgument(
                "`fund_id` is required, or else `table` and `key`".into(),
            )),
        }
    }
}

impl RowHeading {
    pub(super) fn new(RowRef { table, key }: RowRef, label: String) -> Self {
        let is_fund = table.eq_ignore_ascii_case(FUNDS);
        Self {
            id: is_fund.then(|| key.clone()),
            fund: is_fund.then(|| label.clone()),
            table,
            key,
            label,
        }
    }
}

/// The tables and views that the settings let an assistant see. A view shows no table that they do not.
pub(super) fn readable_tables(review: &Review) -> Result<Vec<String>> {
    let snapshot = review.replica().read()?;
    let mut names = snapshot.table_and_view_names()?;
    if let Some(permitted) = &review.settings().tables {
        let is_listed =
            |name: &String| permitted.iter().any(|table| table.eq_ignore_ascii_case(name));
        let shows_only_listed = |view: &str| matches!(snapshot.tables_behind(view), Ok(Some(tables)) if tables.iter().all(is_listed));
        let tables = snapshot.table_names()?;
        names.retain(|name| is_listed(name) && (tables.contains(name) || shows_only_listed(name)));
    }
    Ok(names)
}

/// Fails in the same way for a table that is hidden as for one that does not exist.
pub(super) fn readable(review: &Review, name: &str) -> Result<String> {
    // This spares each lookup a second look at the replica.
    if review.settings().tables.is_none() {
        return Ok(name.into());
    }
    let known = readable_tables(review)?;
    match known.iter().find(|known| known.eq_ignore_ascii_case(name)) {
        Some(known) => Ok(known.clone()),
        None => Err(ReadError::UnknownTable { name: name.into(), known }.into()),
    }
}
