//! One tool: how it is listed, and how a call reaches its use case.

use alpha_app::{Assistant, Call, Problem};
use rmcp::model::{JsonObject, ToolAnnotations};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::arguments::{self, Param};
use crate::error::CliError;

pub(super) struct Tool {
    pub(super) name: &'static str,
    pub(super) title: &'static str,
    /// Some clients cut it at 2 KB.
    pub(super) description: &'static str,
    pub(super) effect: Effect,
    pub(super) params: Vec<Param>,
    /// The JSON schema of its result, where that has a fixed shape.
    pub(super) output: Option<JsonObject>,
    pub(super) run: fn(&Assistant, &Call, Arguments) -> Result<Value, Problem>,
}

/// What a call does, which is how a client decides whether to ask its user first.
///
/// No tool destroys anything.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effect {
    /// Refreshing a stale replica on the way does not count as a change.
    Reads,
    /// Reads one row by its key, which takes less time than handing the call to another thread.
    ReadsOneRow,
    Writes,
    /// Writes to the review ledger, where a later value replaces an earlier one.
    Proposes,
    /// Writes what it has fetched from the web.
    Downloads,
    /// Moves a run on, so a second call may do something else than the first.
    Advances,
}

/// A call's arguments, checked against the tool's parameters and with their defaults filled in.
pub(super) struct Arguments(JsonObject);

impl Tool {
    pub(super) fn listing(&self) -> rmcp::model::Tool {
        let hints = ToolAnnotations::with_title(self.title)
            .read_only(matches!(self.effect, Effect::Reads | Effect::ReadsOneRow))
            .destructive(false)
            .idempotent(self.effect != Effect::Advances)
            .open_world(self.effect == Effect::Downloads);
        let mut listing =
            rmcp::model::Tool::new(self.name, self.description, arguments::schema(&self.params))
                .with_title(self.title)
                .with_annotations(hints);
        listing.output_schema = self.output.clone().map(Into::into);
        listing
    }

    /// A `key_column` may have no index, and then the whole table is read.
    pub(super) fn is_brief(&self, given: &JsonObject) -> bool {
        self.effect == Effect::ReadsOneRow && given.get("key_column").is_none_or(Value::is_null)
    }

    pub(super) fn call(
        &self,
        assistant: &Assistant,
        call: &Call,
        mut given: JsonObject,
    ) -> Result<Value, Problem> {
        let known = arguments::take(&self.params, &mut given)?;
        let mut result = (self.run)(assistant, call, Arguments(known))?;
        // Some clients add arguments of their own, so an unknown one is no error; but it may be a
        // misspelling, so the model is told.
        if !given.is_empty() {
            warn(&mut result, arguments::ignored(&self.params, &given));
        }
        Ok(result)
    }
}

impl Arguments {
    pub(super) fn parse<T: DeserializeOwned>(self) -> Result<T, Problem> {
        Ok(serde_json::from_value(self.0.into()).map_err(CliError::from)?)
    }

    pub(super) fn one<T: DeserializeOwned>(&self, name: &str) -> Result<T, Problem> {
        Ok(T::deserialize(&self.0[name]).map_err(CliError::from)?)
    }
}

fn warn(result: &mut Value, warning: String) {
    match &mut result["warnings"] {
        Value::Array(warnings) => warnings.push(warning.into()),
        absent => *absent = vec![warning].into(),
    }
}
