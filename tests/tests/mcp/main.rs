//! The MCP server, through the real binary.

#![allow(clippy::unwrap_used, reason = "a panic in a helper fails its test, as it should")]

mod any_table;
mod arguments;
#[cfg(target_os = "linux")]
mod auto_sync;
mod deadlines;
mod evidence;
mod following;
#[cfg(target_os = "linux")]
mod interop;
#[cfg(target_os = "linux")]
mod lifetime;
mod listing;
mod lookups;
mod materials;
mod opening;
mod prompts;
mod query;
mod reading;
mod several;
mod signals;
#[cfg(target_os = "linux")]
mod surroundings;
mod sync_db;
mod update_fund;
mod work;

use alpha_tests::Sidecar;
use serde_json::{Value, json};

const TOOLS: [&str; 31] = [
    "sync_db",
    "list_tables",
    "get_row",
    "find_rows",
    "update_fund",
    "chatgpt_response_schema",
    "finish_provider_review",
    "list_materials",
    "save_material",
    "get_prompt",
    "search_rows",
    "list_edits",
    "read_material",
    "search_materials",
    "describe_table",
    "update_row",
    "add_row",
    "query",
    "list_work",
    "update_rows",
    "alpha_runs_list",
    "alpha_price_sets_list",
    "alpha_expressions_check",
    "alpha_backtest",
    "alpha_results_list",
    "alpha_candidates_suggest",
    "alpha_run_status",
    "alpha_run_report",
    "alpha_method_cards_list",
    "alpha_replay_execute",
    "alpha_run_stop",
];

/// The whole result of `get_row` for a fund.
fn get_fund(sidecar: &mut Sidecar, id: i64) -> Value {
    sidecar.call("get_row", json!({"table": "FundsDataSets", "key": id.to_string()}))
}

/// One key of each object in an array.
fn each(array: &Value, key: &str) -> Value {
    let objects = array.as_array().unwrap_or_else(|| panic!("not an array: {array:#}"));
    objects.iter().map(|object| object[key].clone()).collect()
}
