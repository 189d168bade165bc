//! Proposing edits, and following them.

use alpha_app::profile::Rule;
use rmcp::model::JsonObject;
use serde_json::json;

use super::Kind::{Flag, FundId, Key, Object, ObjectList, Text, TextList};
use super::params::{limit, offset, table, with_row};
use super::{Effect, Param, Tool, to_json};

pub(super) fn update_fund() -> Tool {
    Tool {
        name: "update_fund",
        title: "Propose edits to a fund",
        description: "Propose new values for one fund in FundsDataSets. A person reviews each edit \
            before it reaches the origin; until then, lookups show it to you marked as an edit. \
            Send only values you are certain of, with their sources. If any field is wrong, nothing \
            is stored and the error names every such field. Read `warnings` in the result: a valid \
            check digit does not prove that an identifier belongs to this fund. If the fund has \
            stored documents, each edit's `outcome` and `explanation` say whether they confirm it.",
        effect: Effect::Proposes,
        params: vec![
            Param::required("fund_id", FundId, "The fund's ID").also("id"),
            Param::required(
                "fields",
                Object(fund_columns),
                "New values by exact column name; null clears a column",
            ),
            sources(),
            append_notes(),
        ],
        output: None,
        run: |assistant, call, given| to_json(assistant.update_fund(call, given.parse()?)?),
    }
}

pub(super) fn update_row() -> Tool {
    Tool {
        name: "update_row",
        title: "Propose edits to a row",
        description: "Propose new values for one row of any editable table; describe_table gives its \
            key and the rule for each column. A person reviews each edit. Send only values you are \
            certain of, with their sources. If any field is wrong, nothing is stored. Read \
            `warnings` in the result.",
        effect: Effect::Proposes,
        params: vec![
            table(),
            Param::required(
                "key",
                Key,
                "The row's key. A composite key is a JSON object by column. For a new row, give the \
                 `key` that add_row returned",
            ),
            Param::required(
                "fields",
                Object(JsonObject::new),
                "New values by exact column name; null clears a column",
            ),
            sources(),
            append_notes(),
        ],
        output: None,
        run: |assistant, call, given| to_json(assistant.update_row(call, &given.parse()?)?),
    }
}

pub(super) fn update_rows() -> Tool {
    let row = vec![
        Param::required("key", Key, "The row's key, as update_row takes it"),
        Param::required("fields", Object(JsonObject::new), "Its new values by column name"),
        Param::optional("sources", TextList, "Where this row's values come from"),
    ];
    Tool {
        name: "update_rows",
        title: "Propose edits to several rows",
        description: "Propose new values for up to 100 rows of one table, under the rules of \
            update_row. Each row is checked separately: `proposed` has the keys that were taken, and \
            `failed` says why nothing was stored for the others. Read `remarks`, which give the \
            warnings and the values that a row's documents do not confirm. A person reviews each edit.",
        effect: Effect::Proposes,
        params: vec![
            table(),
            Param::required("rows", ObjectList(row), "The rows"),
            Param::optional("sources", TextList, "Sources that hold for every row").or(json!([])),
            append_notes(),
        ],
        output: None,
        run: |assistant, call, given| to_json(assistant.update_rows(call, given.parse()?)?),
    }
}

pub(super) fn add_row() -> Tool {
    Tool {
        name: "add_row",
        title: "Propose a new row",
        description: "Propose a row that a table lacks, such as a newly launched fund. Search for it \
            first, since a published row cannot be taken back. describe_table says which columns it \
            needs; leave out a key that is automatic. A person decides on the whole row. Until it \
            reaches the origin, give the result's `key` to other tools, to add values or documents.",
        effect: Effect::Proposes,
        params: vec![
            table(),
            Param::required("fields", Object(JsonObject::new), "Its values by exact column name"),
            sources(),
        ],
        output: None,
        run: |assistant, call, given| to_json(assistant.add_row(call, &given.parse()?)?),
    }
}

pub(super) fn response_schema() -> Tool {
    Tool {
        name: "chatgpt_response_schema",
        title: "Get the keys of ChatGPTResponse",
        description: "Get the keys that a fund's ChatGPTResponse must have, in the order required, \
            and an example from the database. Call this before you propose that column.",
        effect: Effect::Reads,
        params: Vec::new(),
        output: None,
        run: |assistant, call, _| to_json(assistant.chatgpt_response_schema(call)?),
    }
}

pub(super) fn finish_provider_review() -> Tool {
    Tool {
        name: "finish_provider_review",
        title: "Propose a provider's review date",
        description: "Say that you have reviewed all of a provider's funds. It proposes the time now \
            as the provider's LastReviewDate, and adds your notes. Like any edit, these await a \
            person. It warns of funds that have had no edit. ReviewFinished is for a person to set.",
        effect: Effect::Proposes,
        params: vec![
            Param::required("provider", Text, "The provider's exact Name in PromptProviderFunds"),
            Param::optional("notes", Text, "What the next reviewer should know"),
        ],
        output: None,
        run: |assistant, call, given| {
            let (provider, notes): (String, Option<String>) =
                (given.one("provider")?, given.one("notes")?);
            to_json(assistant.finish_provider_review(call, &provider, notes.as_deref())?)
        },
    }
}

pub(super) fn list_edits() -> Tool {
    Tool {
        name: "list_edits",
        title: "See what became of edits",
        description: "List proposed edits and what became of them, the newest first. A rejected edit \
            has the reviewer's `reason`: read it before you propose that cell again. An open one has \
            its `findings`, and its `outcome` and `explanation` say whether the stored documents \
            confirm it. A `holder` is the colleague who has it now. Name a fund, a table or a row to get only its edits.",
        effect: Effect::Reads,
        params: with_row([
            Param::optional(
                "state",
                Text,
                "Only this state: proposed, approved, landed, conflict, rejected, superseded or discarded",
            ),
            Param::optional("provider", Text, "Only this provider's edits, or this group's")
                .also("group"),
            limit(200),
            offset(),
        ]),
        output: None,
        run: |assistant, call, given| to_json(assistant.list_edits(call, &given.parse()?)?),
    }
}

fn sources() -> Param {
    Param::optional("sources", TextList, "Where the values come from: URLs or documents")
        .or(json!([]))
}

fn append_notes() -> Param {
    let description = "Add to the existing Notes; false replaces them";
    Param::optional("append_notes", Flag, description).or(true)
}

/// `nullable` stands in for a list of types, which Gemini's models refuse.
fn fund_columns() -> JsonObject {
    let columns = alpha_app::fund_columns().map(|column| {
        let (kind, expected) = match &column.rule {
            Rule::Response => (
                "object",
                "an object with the keys of chatgpt_response_schema, in that order".into(),
            ),
            rule @ Rule::Flag => ("integer", rule.expected()),
            rule => ("string", rule.expected()),
        };
        (column.name.clone(), json!({"type": kind, "nullable": true, "description": expected}))
    });
    columns.collect()
}
