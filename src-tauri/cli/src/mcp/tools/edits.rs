//! Proposing edits, and following them.

use alpha_app::FUND_COLUMNS;
use rmcp::model::JsonObject;
use serde_json::json;

use super::Kind::{Flag, Integer, Object, Text, TextList};
use super::params::{fund_id, limit, offset};
use super::{Effect, Param, Tool, to_json};

pub(super) fn update_fund() -> Tool {
    Tool {
        name: "update_fund",
        title: "Propose edits to a fund",
        description: "Propose new values for one fund in FundsDataSets. A person reviews each edit \
            before it reaches the origin; until then, lookups show it to you marked as an edit. \
            Send only values you are certain of, with their sources. If any field is wrong, nothing \
            is stored and the error names every such field. Read `warnings` in the result: a valid \
            check digit does not prove that an identifier belongs to this fund. Where the fund has \
            stored documents, each of `edits` says what they make of the value, in `outcome` and \
            `explanation`.",
        effect: Effect::Proposes,
        params: vec![
            fund_id(),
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
        output: None,
        run: |assistant, call, given| to_json(assistant.update_fund(call, &given.parse()?)?),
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
            person. ReviewFinished is for a person to set.",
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
            its `findings`, and its `outcome` and `explanation` say what the fund's stored documents \
            make of its value.",
        effect: Effect::Reads,
        params: vec![
            Param::optional(
                "state",
                Text,
                "Only this state: proposed, approved, landed, conflict, rejected, superseded or discarded",
            ),
            Param::optional("provider", Text, "Only this provider's edits"),
            Param::optional("fund_id", Integer { min: None, max: None }, "Only this fund's edits")
                .also("id"),
            limit(200),
            offset(),
        ],
        output: None,
        run: |assistant, call, given| to_json(assistant.list_edits(call, &given.parse()?)?),
    }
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
