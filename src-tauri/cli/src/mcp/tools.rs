//! The tools, as a model reads them. To add one, write its function and list it in [`all`].
//!
//! Their names, arguments and result keys are a contract with existing prompts.

use alpha_app::FUND_COLUMNS;
use rmcp::model::JsonObject;
use serde_json::json;

use super::arguments::Kind::{Flag, Integer, Object, Text, TextList};
use super::arguments::Param;
use super::tool::{Effect, Tool};
use crate::error::to_json;

pub(super) fn all() -> Vec<Tool> {
    vec![sync_db(), list_tables(), get_row(), find_rows(), update_fund(), response_schema()]
}

fn sync_db() -> Tool {
    Tool {
        name: "sync_db",
        title: "Sync the replica",
        description: "Refresh the local replica from the team's origin database, and see which \
            edits have landed there. The other tools sync by themselves when the replica is stale, \
            so call this only when you need the very latest data. Proposed edits are kept. If the \
            result says `still_running`, call again to wait for the same sync.",
        effect: Effect::Writes,
        params: vec![
            Param::optional(
                "discard_local_changes",
                Flag,
                "Has no effect: only a person can discard",
            )
            .or(false),
        ],
        run: |assistant, call, given| {
            to_json(assistant.sync_db(call, given.flag("discard_local_changes"))?)
        },
    }
}

fn list_tables() -> Tool {
    Tool {
        name: "list_tables",
        title: "List the tables",
        description: "List the tables that may be read, each with its primary key, its columns and \
            its number of rows. Funds are in FundsDataSets, providers in PromptProviderFunds.",
        effect: Effect::Reads,
        params: Vec::new(),
        run: |assistant, call, _| to_json(assistant.list_tables(call)?),
    }
}

fn get_row() -> Tool {
    Tool {
        name: "get_row",
        title: "Read one row",
        description: "Read one row by its key. `found` is false if there is none. The row shows \
            edits that have not yet reached the origin, and `edits` lists them. A cell too long to \
            return is cut and named in `clipped`: read on with `column` and `char_offset`. A BLOB \
            comes as {\"base64\": ...}, and an integer beyond 2^53 as a string.",
        effect: Effect::Reads,
        params: vec![
            table(),
            Param::required("key", Text, "The key's value, as a string: \"23\", \"NVDA\""),
            Param::optional(
                "key_column",
                Text,
                "The column to match the key in; by default the primary key, if that is one column",
            ),
            Param::optional(
                "column",
                Text,
                "Return only this column, to read on in a clipped cell",
            ),
            char_offset(),
        ],
        run: |assistant, call, given| to_json(assistant.get_row(call, &given.parse()?)?),
    }
}

fn find_rows() -> Tool {
    Tool {
        name: "find_rows",
        title: "Find rows",
        description: "Find the rows in which a column equals a value exactly; there are no \
            wildcards. `result` holds one page and `total` counts all matches. While `truncated` is \
            true, call again with `offset` set to `next_offset`. Pages are limited by size, so name \
            only the `columns` you need. Rows show edits that have not yet reached the origin, and \
            `edits` lists them. To read on in a cell named in `clipped`, ask for that row \
            and column alone, with `char_offset`.",
        effect: Effect::Reads,
        params: vec![
            table(),
            Param::required("column", Text, "The column to match, such as FundProvider"),
            Param::required("value", Text, "The value to look for, as a string"),
            Param::optional("columns", TextList, "The columns to return; by default all"),
            Param::optional(
                "limit",
                Integer { min: Some(1), max: Some(1000) },
                "The most rows to return, from 1 to 1000",
            )
            .or(200),
            Param::optional(
                "offset",
                Integer { min: Some(0), max: None },
                "How many matches to skip; 0 or more",
            )
            .or(0),
            char_offset(),
        ],
        run: |assistant, call, given| to_json(assistant.find_rows(call, &given.parse()?)?),
    }
}

fn update_fund() -> Tool {
    Tool {
        name: "update_fund",
        title: "Propose edits to a fund",
        description: "Propose new values for one fund in FundsDataSets. A person reviews each edit \
            before it reaches the origin; until then, lookups show it to you marked as an edit. \
            Send only values you are certain of, with their sources. If any field is wrong, nothing \
            is stored and the error names every such field. Read `warnings` in the result: a valid \
            check digit does not prove that an identifier belongs to this fund.",
        effect: Effect::Writes,
        params: vec![
            Param::required("fund_id", Integer { min: None, max: None }, "The fund's ID")
                .also("id"),
            Param::required(
                "fields",
                Object(fund_columns()),
                "New values by column name, which is case-sensitive; null clears a column",
            ),
            Param::optional("sources", TextList, "Where the values come from: URLs or documents")
                .or(json!([])),
            Param::optional(
                "append_notes",
                Flag,
                "Add Notes to the existing notes; false proposes to replace them",
            )
            .or(true),
        ],
        run: |assistant, call, given| to_json(assistant.update_fund(call, &given.parse()?)?),
    }
}

fn response_schema() -> Tool {
    Tool {
        name: "chatgpt_response_schema",
        title: "Get the keys of ChatGPTResponse",
        description: "Get the keys that a fund's ChatGPTResponse must have, in the order required, \
            and an example from the database. Call this before you propose that column.",
        effect: Effect::Reads,
        params: Vec::new(),
        run: |assistant, call, _| to_json(assistant.chatgpt_response_schema(call)?),
    }
}

fn table() -> Param {
    Param::required("table", Text, "A table's name, as list_tables gives it")
}

fn char_offset() -> Param {
    let description = "When asking for one column: where in the cell to start, as `clipped` says";
    Param::optional("char_offset", Integer { min: Some(0), max: None }, description).or(0)
}

/// `nullable` stands in for a list of types, which Gemini's models refuse.
fn fund_columns() -> JsonObject {
    let columns = FUND_COLUMNS.iter().map(|&(name, rule)| {
        let kind = match name {
            "ChatGPTResponse" => "object",
            "Processed" => "integer",
            _ => "string",
        };
        (name.into(), json!({"type": kind, "nullable": true, "description": rule.expected()}))
    });
    columns.collect()
}
