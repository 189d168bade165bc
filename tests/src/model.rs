//! A stand-in for an OpenAI-compatible server, behind real HTTP.

use std::collections::VecDeque;

use serde_json::{Value, json};

use crate::Home;
use crate::http::{Reply, Request, Server};

pub struct Model(Server<State>);

#[derive(Default)]
struct State {
    /// Used up from the front; the last one stays.
    replies: VecDeque<Reply>,
    requests: Vec<Request>,
    /// A parameter, and the error for a request that has it.
    refusals: Vec<(&'static str, Value)>,
}

impl Model {
    pub fn start() -> Self {
        Self(Server::start(State::default(), |state, request| {
            assert_eq!(request.path(), "/v1/chat/completions");
            state.requests.push(request.clone());
            let is_sent = |name: &str| request.body.get(name).is_some();
            if let Some((_, error)) = state.refusals.iter().find(|(name, _)| is_sent(name)) {
                return Reply::json(400, &[], json!({"error": error}));
            }
            let next = if state.replies.len() > 1 {
                state.replies.pop_front()
            } else {
                state.replies.front().cloned()
            };
            next.unwrap_or_default()
        }))
    }

    /// A server that `home` is set up to use.
    pub fn named_in(home: &Home) -> Self {
        let model = Self::start();
        home.set_lab("LLM_BASE_URL", model.url()).set_lab("LLM_MODEL", "stand-in");
        model
    }

    pub fn url(&self) -> String {
        self.0.url("/v1")
    }

    /// From now on it gives these completions, in turn.
    pub fn says(&self, contents: impl IntoIterator<Item: ToString>) {
        let choice =
            |content: String| json!({"finish_reason": "stop", "message": {"content": content}});
        let replies =
            contents.into_iter().map(|content| Self::completion(choice(content.to_string())));
        self.0.state().replies = replies.map(|body| Reply::json(200, &[], body)).collect();
    }

    pub fn answers(&self, status: u16, body: Value) {
        self.0.state().replies = [Reply::json(status, &[], body)].into();
    }

    pub fn refuses(&self, parameter: &'static str, error: Value) {
        self.0.state().refusals.push((parameter, error));
    }

    /// It answers nothing until the result is dropped.
    pub fn hold(&self) -> impl Drop {
        self.0.state()
    }

    pub fn completion(choice: Value) -> Value {
        let usage = json!({"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120});
        json!({"model": "stand-in-2026", "choices": [choice], "usage": usage})
    }

    pub fn ideas(expressions: &[&str]) -> Value {
        let idea = |expression| json!({"expression": expression, "mechanism_claim": "Margins persist.", "uncertainty": "It may be priced in."});
        json!({"proposals": expressions.iter().map(idea).collect::<Value>()})
    }

    /// A repair that raises the decay.
    pub fn repair(expression: &str, card: &str) -> Value {
        json!({"action": "REPAIR", "reason": "It trades too much.", "proposals": [{
            "changed_dimension": "decay", "change_reason": "Turnover is high.", "expected_effect": "Turnover falls.",
            "falsification_condition": "Sharpe halves.", "revised_expression": expression,
            "revised_settings": {"decay": 12}, "source_method_card_ids": [card],
        }]})
    }

    pub fn requests(&self) -> Vec<Request> {
        self.0.state().requests.clone()
    }
}
