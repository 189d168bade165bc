//! A tool's parameters, declared once for both its JSON schema and the reading of a call.
//!
//! Schemas keep to what every client accepts: one plain type each, no `$ref`, no `format`. Reading
//! is lenient, because clients and models send numbers, lists and objects as strings.

use alpha_app::EditUid;
use rmcp::model::JsonObject;
use serde_json::{Value, json};

/// How much of a wrong value or an unknown name is quoted back.
const QUOTED_CHARS: usize = 80;

pub(super) struct Param {
    name: &'static str,
    alias: Option<&'static str>,
    kind: Kind,
    /// Some clients hide a schema's limits from the model, so this repeats them.
    description: &'static str,
    /// `None` makes the parameter required.
    default: Option<Value>,
}

pub(super) enum Kind {
    Text,
    /// Null is a value here, where it otherwise counts as leaving the argument out.
    TextOrNull,
    /// In lower case, though any case is read.
    OneOf(&'static [&'static str]),
    Flag,
    Integer {
        min: Option<i64>,
        max: Option<i64>,
    },
    TextList,
    /// A row's key: a string, though a number or an object is read too.
    Key,
    /// An integer, though the ID of a new fund's edit is read too.
    FundId,
    /// The function gives its properties' schemas, which only a listing needs. What it holds is
    /// the use case's to check.
    Object(fn() -> JsonObject),
    /// A list of objects with these parameters, which are the use case's to check too.
    ObjectList(Vec<Param>),
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("{}", faults.join("; "))]
#[diagnostic(
    code(invalid_arguments),
    severity(Warning),
    help("Call again; the tool takes {takes}")
)]
pub(super) struct ArgumentError {
    faults: Vec<String>,
    takes: String,
}

pub(super) fn schema(params: &[Param]) -> JsonObject {
    let properties = params.iter().map(|param| (param.name.to_owned(), param.schema()));
    let required = params.iter().filter(|param| param.default.is_none()).map(|param| param.name);
    JsonObject::from_iter([
        ("type".into(), "object".into()),
        ("properties".into(), properties.collect()),
        ("required".into(), required.collect()),
    ])
}

/// Moves every parameter's value out of `given`, or names all that are wrong.
pub(super) fn take(params: &[Param], given: &mut JsonObject) -> Result<JsonObject, ArgumentError> {
    let takes_null = |name: &String| {
        params.iter().any(|param| param.name == name && matches!(param.kind, Kind::TextOrNull))
    };
    given.retain(|name, value| !value.is_null() || takes_null(name));
    let (mut known, mut faults) = (JsonObject::new(), Vec::new());
    for param in params {
        match param.take(given) {
            Ok(value) => drop(known.insert(param.name.into(), value)),
            Err(fault) => faults.push(fault),
        }
    }
    if faults.is_empty() { Ok(known) } else { Err(ArgumentError { faults, takes: names(params) }) }
}

pub(super) fn ignored(params: &[Param], unknown: &JsonObject) -> String {
    let unknown = quoted(&unknown.keys().cloned().collect());
    format!("Ignored the unknown arguments {unknown}; the tool takes {}", names(params))
}

impl Param {
    pub(super) fn required(name: &'static str, kind: Kind, description: &'static str) -> Self {
        Self { name, alias: None, kind, description, default: None }
    }

    pub(super) fn optional(name: &'static str, kind: Kind, description: &'static str) -> Self {
        Self::required(name, kind, description).or(Value::Null)
    }

    /// Gives the parameter a default.
    pub(super) fn or(self, default: impl Into<Value>) -> Self {
        Self { default: Some(default.into()), ..self }
    }

    /// Accepts a second name, which the schema does not mention.
    pub(super) fn also(self, alias: &'static str) -> Self {
        Self { alias: Some(alias), ..self }
    }

    fn schema(&self) -> Value {
        let mut schema = self.kind.schema();
        schema["description"] = self.description.into();
        if let Some(default) = self.default.as_ref().filter(|default| !default.is_null()) {
            schema["default"] = default.clone();
        }
        schema
    }

    fn take(&self, given: &mut JsonObject) -> Result<Value, String> {
        let name = self.name;
        let mut read = |key| match given.shift_remove(key) {
            None => Ok(None),
            Some(sent) => match self.kind.decode(&sent) {
                value if self.kind.accepts(&value) => Ok(Some(value)),
                Value::Null => Ok(None),
                _ => {
                    Err(format!("`{key}` must be {}, not {}", self.kind.expected(), quoted(&sent)))
                }
            },
        };
        match (read(name)?, self.alias.map_or(Ok(None), read)?) {
            (Some(value), Some(other)) if value != other => Err(format!(
                "`{name}` is given twice, as {} and {}",
                quoted(&value),
                quoted(&other)
            )),
            (value, other) => value.or(other).or_else(|| self.default.clone()).ok_or_else(|| {
                format!("`{name}` is required, and must be {}", self.kind.expected())
            }),
        }
    }
}

impl Kind {
    fn schema(&self) -> Value {
        match self {
            Self::Text | Self::Key => json!({"type": "string"}),
            Self::TextOrNull => json!({"type": "string", "nullable": true}),
            Self::FundId => json!({"type": "integer"}),
            Self::OneOf(words) => json!({"type": "string", "enum": words}),
            Self::Flag => json!({"type": "boolean"}),
            Self::Integer { min, max } => {
                let mut schema = json!({"type": "integer"});
                min.inspect(|&min| schema["minimum"] = min.into());
                max.inspect(|&max| schema["maximum"] = max.into());
                schema
            }
            Self::TextList => json!({"type": "array", "items": {"type": "string"}}),
            Self::Object(properties) => json!({"type": "object", "properties": properties()}),
            Self::ObjectList(params) => json!({"type": "array", "items": schema(params)}),
        }
    }

    /// Undoes one layer of a client's encoding. Text is never decoded: `"037833100"` keeps its zero.
    fn decode(&self, sent: &Value) -> Value {
        let value = match (self, sent) {
            (Self::Text | Self::TextOrNull, Value::Number(number)) => {
                return number.to_string().into();
            }
            (Self::Text | Self::TextOrNull | Self::Key, _) => return sent.clone(),
            (Self::OneOf(_), Value::String(text)) => return text.to_lowercase().into(),
            (_, Value::String(text)) => serde_json::from_str(text).unwrap_or_else(|_| sent.clone()),
            _ => sent.clone(),
        };
        match (self, value) {
            (Self::Integer { .. } | Self::FundId, Value::Number(number)) => {
                // `23.0` is 23 to JSON Schema.
                let digits = number.to_string();
                digits.trim_end_matches(".0").parse::<i64>().map_or(number.into(), Value::from)
            }
            (Self::TextList, Value::Array(items)) => {
                items.iter().map(|item| Self::Text.decode(item)).collect()
            }
            (Self::ObjectList(_), Value::Array(items)) => {
                items.iter().map(|item| Self::Object(JsonObject::new).decode(item)).collect()
            }
            (Self::TextList, one) if !one.is_null() => json!([Self::Text.decode(sent)]),
            (_, value) => value,
        }
    }

    fn accepts(&self, value: &Value) -> bool {
        match self {
            Self::Text => value.is_string(),
            Self::TextOrNull => value.is_string() || value.is_null(),
            Self::ObjectList(_) => value.is_array(),
            Self::OneOf(words) => words.iter().any(|word| value == word),
            Self::Flag => value.is_boolean(),
            Self::Key => {
                let is_plain = |value: &Value| value.is_string() || value.is_number();
                is_plain(value)
                    || value.as_object().is_some_and(|cells| cells.values().all(is_plain))
            }
            Self::FundId => {
                value.is_i64() || value.as_str().is_some_and(|text| text.parse::<EditUid>().is_ok())
            }
            Self::Integer { min, max } => value.as_i64().is_some_and(|number| {
                (min.unwrap_or(i64::MIN)..=max.unwrap_or(i64::MAX)).contains(&number)
            }),
            Self::TextList => value.as_array().is_some_and(|all| all.iter().all(Value::is_string)),
            Self::Object(_) => value.is_object(),
        }
    }

    fn expected(&self) -> String {
        match self {
            Self::Text => "a string".into(),
            Self::TextOrNull => "a string or null".into(),
            Self::ObjectList(_) => "a list of objects".into(),
            Self::OneOf(words) => format!("one of {}", words.join(", ")),
            Self::Flag => "true or false".into(),
            Self::Key => "a string, a number or an object of them by column".into(),
            Self::FundId => "an integer".into(),
            Self::Integer { min, max } => match (min, max) {
                (Some(min), Some(max)) => format!("an integer from {min} to {max}"),
                (Some(min), None) => format!("an integer of at least {min}"),
                (None, Some(max)) => format!("an integer of at most {max}"),
                (None, None) => "an integer".into(),
            },
            Self::TextList => "a list of strings".into(),
            Self::Object(_) => "an object".into(),
        }
    }
}

fn names(params: &[Param]) -> String {
    let names: Vec<_> = params.iter().map(|param| param.name).collect();
    if names.is_empty() { "no arguments".into() } else { names.join(", ") }
}

fn quoted(value: &Value) -> String {
    let text = value.to_string();
    match text.char_indices().nth(QUOTED_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}
