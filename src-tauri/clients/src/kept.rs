//! What a client's entry holds beside the keys that registering writes.

use alpha_base::secrets;
use serde::Serialize;
use serde_json::Value;

use crate::dialect::Entry;

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct Kept {
    /// A key of the entry, or a variable of its `env`.
    pub name: String,
    /// Null for what may be a secret.
    pub value: Option<String>,
    /// It is one of our settings, and for that client it wins over the saved one.
    pub overrides: bool,
}

impl Kept {
    pub(crate) fn beside(ours: &Entry, theirs: &Entry) -> Vec<Self> {
        let of_key = |(key, value): (&String, &Value)| match value.as_object() {
            Some(variables) if key == "env" => variables.iter().map(Self::variable).collect(),
            _ => vec![Self { name: key.clone(), value: None, overrides: false }],
        };
        theirs.iter().filter(|(key, _)| !ours.contains_key(*key)).flat_map(of_key).collect()
    }

    fn variable((name, value): (&String, &Value)) -> Self {
        // Those of research include an API key.
        let shown = value.as_str().filter(|_| name.starts_with("ALPHA_MCP_"));
        Self {
            name: name.clone(),
            value: shown.map(|value| secrets::redact(value).into()),
            overrides: name.starts_with("ALPHA_MCP_") || name.starts_with("ALPHA_LAB_"),
        }
    }
}
