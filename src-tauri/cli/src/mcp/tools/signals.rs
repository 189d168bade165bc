//! The research tools that only `alpha-mcp` has: local backtests, and drafts for a person.

use rmcp::model::JsonObject;

use super::params::{limit, offset};
use super::{Effect, Kind, Param, Tool, to_json};

const SETTINGS: &str = "Any of universe (ALL, TOP500), neutralization (MARKET, NONE, a group), \
    decay, truncation, fill (SAME_CLOSE, NEXT_OPEN, NEXT_CLOSE), cost_bps, from, to";
const SAME_SETTINGS: &str = "As in alpha_backtest";

pub(super) fn all() -> Vec<Tool> {
    vec![
        Tool {
            name: "alpha_runs_list",
            title: "List runs",
            description: "List the research runs, newest first. A draft has the status CREATED.",
            effect: Effect::Reads,
            params: vec![offset()],
            output: None,
            run: |assistant, _, given| to_json(assistant.list_runs(given.one("offset")?)?),
        },
        Tool {
            name: "alpha_price_sets_list",
            title: "List price sets",
            description: "List the price sets with their fields, and the operators. luck_sharpe is \
                the Sharpe that the best of a set's trials would reach by luck.",
            effect: Effect::Reads,
            params: Vec::new(),
            output: None,
            run: |assistant, _, _| to_json(assistant.list_price_sets()?),
        },
        Tool {
            name: "alpha_expressions_check",
            title: "Check expressions",
            description: "Check expressions against a price set or a run. No trial is counted.",
            effect: Effect::Reads,
            params: batch(SAME_SETTINGS, []),
            output: None,
            run: |assistant, _, given| to_json(assistant.check_expressions(&given.parse()?)?),
        },
        Tool {
            name: "alpha_backtest",
            title: "Backtest locally",
            description: "Backtest expressions on a price set's unsealed days. With the \
                run_id of a local run they become its candidates, within its limits. Every backtest is \
                recorded as a trial, so test few ideas.",
            effect: Effect::Advances,
            params: batch(SETTINGS, [claim()]),
            output: None,
            run: |assistant, call, given| to_json(assistant.backtest(call, &given.parse()?)?),
        },
        Tool {
            name: "alpha_results_list",
            title: "List results",
            description: "Page through a run's candidates, or the earlier tries on a price set.",
            effect: Effect::Reads,
            params: with_target([
                Param::optional(
                    "order",
                    Kind::OneOf(&["sharpe", "fitness", "newest"]),
                    "What to sort by",
                )
                .or("sharpe"),
                limit(50),
                offset(),
            ]),
            output: None,
            run: |assistant, _, given| to_json(assistant.list_results(&given.parse()?)?),
        },
        Tool {
            name: "alpha_candidates_suggest",
            title: "Suggest candidates",
            description: "Put expressions in a draft run, which only a person can start. With prices it \
                makes a new local draft; with run_id it adds to a run that has never been started.",
            effect: Effect::Advances,
            params: batch(SAME_SETTINGS, [claim()]),
            output: None,
            run: |assistant, _, given| to_json(assistant.suggest_candidates(&given.parse()?)?),
        },
    ]
}

fn with_target(others: impl IntoIterator<Item = Param>) -> Vec<Param> {
    let target = [
        Param::optional("prices", Kind::Text, "A price set's name"),
        Param::optional("run_id", Kind::Text, "A run's ID, instead of prices"),
    ];
    target.into_iter().chain(others).collect()
}

fn batch(settings: &'static str, others: impl IntoIterator<Item = Param>) -> Vec<Param> {
    let batch = [
        Param::required("expressions", Kind::TextList, "1 to 50 expressions"),
        Param::optional("settings", Kind::Object(JsonObject::new), settings),
    ];
    with_target(batch.into_iter().chain(others))
}

fn claim() -> Param {
    Param::optional("claim", Kind::Text, "Why they should work")
}
