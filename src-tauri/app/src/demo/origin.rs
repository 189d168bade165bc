//! The sample's origin database.

use std::path::Path;

use alpha_base::sqlite::SqliteError;
use rusqlite::{Connection, params_from_iter};

/// The columns are those of `funds.csv`, in its order.
const INSERT_FUND: &str = "
    INSERT INTO FundsDataSets (
        FundProvider, FundTicker, FundName, ISIN, CUSIP, SEDOL, LEI, FIGI, MIC, InceptionDate,
        FundDomicile
    ) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, replace(?, '-', '.'), ?)";

/// Returns how many funds it holds.
pub(super) fn create(path: &Path) -> Result<usize, SqliteError> {
    let mut db = Connection::open(path)?;
    db.execute_batch(include_str!("../../sample/schema.sql"))?;
    let filling = db.transaction()?;
    let mut funds = 0;
    for fund in csv::Reader::from_reader(&include_bytes!("../../sample/funds.csv")[..]).records() {
        let fund = fund.expect("valid sample funds");
        let cells = fund.iter().map(|cell| Some(cell).filter(|cell| !cell.is_empty()));
        funds += filling.execute(INSERT_FUND, params_from_iter(cells))?;
    }
    filling.execute_batch(include_str!("../../sample/gaps.sql"))?;
    filling.commit()?;
    Ok(funds)
}

pub(super) fn colleague_edits(path: &Path) -> Result<(), SqliteError> {
    Ok(Connection::open(path)?.execute_batch(include_str!("../../sample/colleague.sql"))?)
}
