//! The prompts, which need no replica and so start no sync.

use std::collections::BTreeMap;

use alpha_base::Problem;
use alpha_clients::Prompts;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{Answer, Assistant};

#[derive(Debug, Deserialize)]
pub struct GetPrompt {
    pub name: String,
    pub arguments: Option<Map<String, Value>>,
}

#[derive(Debug, serde::Serialize)]
pub struct Rendered {
    pub result: String,
}

impl Assistant {
    pub fn prompts(&self) -> Prompts {
        self.desk.prompts()
    }

    pub fn get_prompt(&self, request: &GetPrompt) -> Result<Answer<Rendered>, Problem> {
        let as_text = |(name, value): (&String, &Value)| match value {
            Value::Null => None,
            Value::String(text) => Some((name.clone(), text.clone())),
            other => Some((name.clone(), other.to_string())),
        };
        let given: BTreeMap<_, _> =
            request.arguments.iter().flatten().filter_map(as_text).collect();
        let prompts = self.prompts();
        // The prompt that was asked for may be one that is broken.
        let prompt = prompts.get(&request.name).map_err(|error| {
            let unknown = Problem::from(error);
            Problem {
                message: [&[unknown.message], &prompts.warnings[..]].concat().join(". "),
                ..unknown
            }
        })?;
        let result = Rendered { result: prompt.render(&given, &jiff::Zoned::now())? };
        Ok(Answer { result, warnings: prompts.warnings, stale_replica: None })
    }
}
