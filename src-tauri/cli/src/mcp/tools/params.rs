//! The parameters that several tools share.

use crate::mcp::arguments::{Kind, Param};

pub(super) fn fund_id() -> Param {
    Param::required("fund_id", Kind::Integer { min: None, max: None }, "The fund's ID").also("id")
}

pub(super) fn limit(default: u32) -> Param {
    let kind = Kind::Integer { min: Some(1), max: Some(1000) };
    Param::optional("limit", kind, "The most to return, from 1 to 1000").or(default)
}

pub(super) fn offset() -> Param {
    let kind = Kind::Integer { min: Some(0), max: None };
    Param::optional("offset", kind, "How many matches to skip; 0 or more").or(0)
}
