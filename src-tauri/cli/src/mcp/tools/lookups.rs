//! Syncing the replica, and reading from it.

use super::Kind::{Flag, Integer, Key, Text, TextList, TextOrNull};
use super::params::{limit, offset, table};
use super::{Effect, Param, Tool, to_json};

pub(super) fn sync_db() -> Tool {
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
        output: None,
        run: |assistant, call, given| {
            to_json(assistant.sync_db(call, given.one("discard_local_changes")?)?)
        },
    }
}

pub(super) fn list_tables() -> Tool {
    Tool {
        name: "list_tables",
        title: "List the tables",
        description: "List the tables and views that may be read, each with its primary key, its columns and \
            its number of rows. In a fund database, funds are in FundsDataSets and \
            providers in PromptProviderFunds.",
        effect: Effect::Reads,
        params: Vec::new(),
        output: None,
        run: |assistant, call, _| to_json(assistant.list_tables(call)?),
    }
}

pub(super) fn describe_table() -> Tool {
    Tool {
        name: "describe_table",
        title: "Describe a table",
        description: "Get a table's key and its columns, each with a few sample values. A column's \
            `rule` says what a new value must be, and is null if the column cannot be set. Call \
            this before update_row or add_row.",
        effect: Effect::Reads,
        params: vec![table()],
        output: None,
        run: |assistant, call, given| {
            to_json(assistant.describe_table(call, &given.one::<String>("table")?)?)
        },
    }
}

pub(super) fn get_row() -> Tool {
    Tool {
        name: "get_row",
        title: "Read one row",
        description: "Read one row by its key. `found` is false if there is none. The row shows \
            edits that have not yet reached the origin, and `edits` lists them. A cell too long to \
            return is cut and named in `clipped`: get the rest with `column` and `char_offset`. A BLOB \
            comes as {\"base64\": ...}, and an integer beyond 2^53 as a string.",
        effect: Effect::ReadsOneRow,
        params: vec![
            table(),
            Param::required(
                "key",
                Key,
                "The key's value, as a string: \"23\", \"NVDA\". A composite key is a JSON object by column",
            ),
            Param::optional(
                "key_column",
                Text,
                "The column to match the key in; by default the primary key, if that is one column",
            ),
            Param::optional("column", Text, "Return only this column, to read more of a cut cell"),
            char_offset(),
        ],
        output: None,
        run: |assistant, call, given| to_json(assistant.get_row(call, &given.parse()?)?),
    }
}

pub(super) fn find_rows() -> Tool {
    Tool {
        name: "find_rows",
        title: "Find rows",
        description: "Find the rows in which a column equals a value exactly; there are no \
            wildcards. `result` holds one page and `total` counts all matches. While `truncated` is \
            true, call again with `offset` set to `next_offset`. Pages are limited by size, so name \
            only the `columns` you need. `edits` and `clipped` are as in get_row.",
        effect: Effect::Reads,
        params: vec![
            table(),
            Param::required("column", Text, "The column to match, such as FundProvider"),
            Param::required(
                "value",
                TextOrNull,
                "The value to look for, as a string; null finds NULL, and \"\" does not",
            ),
            Param::optional("columns", TextList, "The columns to return; by default all"),
            limit(200),
            offset(),
            char_offset(),
        ],
        output: None,
        run: |assistant, call, given| to_json(assistant.find_rows(call, &given.parse()?)?),
    }
}

pub(super) fn search_rows() -> Tool {
    Tool {
        name: "search_rows",
        title: "Search a table",
        description: "Search a table for text, when you do not know the exact value. A row matches \
            if it holds every word, in any letter case, as part of any cell; there are no wildcards. \
            The result is paged like that of find_rows, so name only the `columns` you need.",
        effect: Effect::Reads,
        params: vec![
            table(),
            Param::required("text", Text, "The words to look for, such as \"world ucits\""),
            Param::optional("in_columns", TextList, "The columns to look in; by default all"),
            Param::optional("columns", TextList, "The columns to return; by default all"),
            limit(50),
            offset(),
        ],
        output: None,
        run: |assistant, call, given| to_json(assistant.search_rows(call, &given.parse()?)?),
    }
}

pub(super) fn query() -> Tool {
    Tool {
        name: "query",
        title: "Ask a question in SQL",
        description: "Run one read-only SQLite SELECT, with any joins, views and aggregates. Prefer \
            it to paging through rows whenever you count, compare or filter. A missing value may be \
            NULL or '', so test coalesce(x, '') = ''. `rows` are arrays in the order of `columns`, \
            and hold the origin's values; `open_edits` says if proposals are waiting on those \
            tables. While `truncated` is true, call again with `next_offset`. It stops after 10 \
            seconds.",
        effect: Effect::Reads,
        params: vec![Param::required("sql", Text, "One SELECT statement"), limit(1000), offset()],
        output: None,
        run: |assistant, call, given| to_json(assistant.query(call, &given.parse()?)?),
    }
}

pub(super) fn list_work() -> Tool {
    Tool {
        name: "list_work",
        title: "List the rows that need work",
        description: "List the next rows of an editable table that need work: what each `lacks`, the \
            `findings` about its stored values, its main `values` and its stored `documents`. What \
            is proposed already is left out, and rows that this review has `touched` come last. So \
            propose with update_rows and call this again with no offset, until `untouched` is 0. \
            That also resumes a review from an earlier conversation.",
        effect: Effect::Reads,
        params: vec![
            table(),
            Param::optional("group", Text, "Only this provider's rows, or this group's")
                .also("provider"),
            limit(20),
            offset(),
            Param::optional("columns", TextList, "More columns to return"),
        ],
        output: None,
        run: |assistant, call, given| to_json(assistant.list_work(call, &given.parse()?)?),
    }
}

fn char_offset() -> Param {
    let description = "When asking for one column: where in the cell to start, as `clipped` says";
    Param::optional("char_offset", Integer { min: Some(0), max: None }, description).or(0)
}
