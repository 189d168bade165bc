//! The parameters that several tools share.

use crate::mcp::arguments::{Kind, Param};

pub(super) fn table() -> Param {
    Param::required("table", Kind::Text, "A name from list_tables")
}

/// The two ways to name a row, and then `others`.
pub(super) fn with_row(others: impl IntoIterator<Item = Param>) -> Vec<Param> {
    let row = [
        Param::optional("fund_id", Kind::FundId, "A fund's ID").also("id"),
        Param::optional("table", Kind::Text, "A row's table, instead of fund_id"),
        Param::optional("key", Kind::Key, "That row's key, as in update_row"),
    ];
    row.into_iter().chain(others).collect()
}

pub(super) fn limit(default: u32) -> Param {
    let kind = Kind::Integer { min: Some(1), max: Some(1000) };
    Param::optional("limit", kind, "Page size, 1 to 1000").or(default)
}

pub(super) fn offset() -> Param {
    let kind = Kind::Integer { min: Some(0), max: None };
    Param::optional("offset", kind, "How many to skip").or(0)
}
