//! The five research tools. Each result is cut to the keys that its schema declares.

use rmcp::model::JsonObject;
use serde::Serialize;
use serde_json::{Value, json};

use super::{Effect, Kind, Param, Tool, to_json};
use crate::error::keep_keys;

const STATUS_KEYS: [&str; 7] = [
    "run_id",
    "status",
    "stop_reason",
    "adapter_mode",
    "distinct_candidates",
    "simulation_attempts",
    "automatic_submission_available",
];
const REPORT_KEYS: [&str; 3] = ["run_id", "markdown", "automatic_submission_available"];
const STOP_KEYS: [&str; 3] = ["run_id", "status", "stop_reason"];
const CARD_KEYS: [&str; 4] = ["card_id", "version", "status", "title"];

pub(in crate::mcp) fn all() -> Vec<Tool> {
    let run_id = || vec![Param::required("run_id", Kind::Text, "The run's ID")];
    vec![
        Tool {
            name: "alpha_run_status",
            title: "Get a research run's status",
            description: "Get the status of a research run on trading signals, with its stop reason and counts.",
            effect: Effect::Reads,
            params: run_id(),
            output: Some(schema(&STATUS_KEYS)),
            run: |assistant, _, given| {
                result(assistant.run_status(&given.one("run_id")?)?, &STATUS_KEYS)
            },
        },
        Tool {
            name: "alpha_run_report",
            title: "Get a research run's report",
            description: "Get a research run's report as Markdown: its terms, counts, and each candidate's result. \
                A result here does not mean that BRAIN has approved the alpha.",
            effect: Effect::Reads,
            params: run_id(),
            output: Some(schema(&REPORT_KEYS)),
            run: |assistant, _, given| {
                let run_id = given.one("run_id")?;
                result(
                    json!({"run_id": run_id, "markdown": assistant.run_report(&run_id)?}),
                    &REPORT_KEYS,
                )
            },
        },
        Tool {
            name: "alpha_method_cards_list",
            title: "List method cards",
            description: "List the research method cards. Only a person can approve one.",
            effect: Effect::Reads,
            params: vec![Param::optional(
                "status",
                Kind::OneOf(&["draft", "approved", "retired"]),
                "Only draft, approved or retired cards",
            )],
            output: Some(schema(&["cards"])),
            run: |assistant, _, given| {
                Ok(
                    json!({"cards": result(assistant.method_cards(given.one("status")?)?, &CARD_KEYS)?}),
                )
            },
        },
        Tool {
            name: "alpha_replay_execute",
            title: "Execute a replay run",
            description: "Start or resume an offline replay run. Live and local runs are refused.",
            effect: Effect::Advances,
            params: run_id(),
            output: Some(schema(&STATUS_KEYS)),
            run: |assistant, call, given| {
                result(assistant.execute_replay(call, &given.one("run_id")?)?, &STATUS_KEYS)
            },
        },
        Tool {
            name: "alpha_run_stop",
            title: "Stop a research run",
            description: "Stop a research run. Nothing is lost, and it can be resumed. A completed run cannot be stopped.",
            effect: Effect::Advances,
            params: run_id(),
            output: Some(schema(&STOP_KEYS)),
            run: |assistant, _, given| {
                result(assistant.stop_run(&given.one("run_id")?)?, &STOP_KEYS)
            },
        },
    ]
}

fn result(whole: impl Serialize, keys: &[&str]) -> Result<Value, alpha_app::Problem> {
    let mut result = to_json(whole)?;
    result
        .as_object_mut()
        .map(|object| object.insert("automatic_submission_available".into(), false.into()));
    keep_keys(&mut result, keys);
    Ok(result)
}

fn schema(keys: &[&str]) -> JsonObject {
    let type_of = |key: &str| match key {
        "stop_reason" => json!({"anyOf": [{"type": "string"}, {"type": "null"}]}),
        "distinct_candidates" | "simulation_attempts" => json!({"type": "integer"}),
        "automatic_submission_available" => json!({"type": "boolean", "const": false}),
        "cards" => json!({"type": "array", "items": schema(&CARD_KEYS)}),
        _ => json!({"type": "string"}),
    };
    JsonObject::from_iter([
        ("type".into(), "object".into()),
        ("properties".into(), keys.iter().map(|key| (*key, type_of(key))).collect()),
        ("required".into(), keys.into()),
    ])
}
