//! What exists for a run: its fields, operators and allowed settings.

use std::collections::BTreeMap;
use std::path::Path;

use alpha_base::files::MIB;
use alpha_fastexpr::{Catalogue, Fields, Finding, Operators};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::{Cell, ResearchError, Result};
use crate::{input, setting_shapes};

pub type Settings = Map<String, Value>;

/// The settings of a candidate that only a local backtest has.
const LOCAL_ONLY: [&str; 2] = ["fill", "cost_bps"];

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Metadata {
    pub dataset_id: String,
    /// Each field's type.
    pub fields: BTreeMap<String, String>,
    pub operators: Vec<String>,
    #[serde(default)]
    pub operator_definitions: BTreeMap<String, String>,
    /// A key that is missing here is not checked.
    #[serde(default)]
    pub settings: BTreeMap<String, Allowed>,
    /// What the platform's catalogue says of each field.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub field_notes: BTreeMap<String, FieldNote>,
    /// The service would not list every field, so a name that is missing here is no error.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub partial: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FieldNote {
    pub dataset: String,
    pub description: String,
    /// The share of the universe that has a value.
    pub coverage: Option<f64>,
}

#[derive(Debug, Clone, Serialize, specta::Type)]
#[serde(rename = "DataField")]
pub struct Field {
    pub id: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub description: String,
    pub coverage: Option<f64>,
    /// It is of the run's dataset, and not one of the prices and groups that every run has.
    pub is_own: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = r#"a list of values, or {"min": …, "max": …}"#)]
pub enum Allowed {
    Choices(Vec<Value>),
    Range {
        #[serde(alias = "minimum", alias = "minValue")]
        min: serde_json::Number,
        #[serde(alias = "maximum", alias = "maxValue")]
        max: serde_json::Number,
    },
}

/// A run's own defaults, which must leave its cell alone if it has one yet.
pub fn read_settings(file: &Path, cell: Option<&Cell>) -> Result<Settings> {
    let settings: Settings = input::read_json(file, MIB)?;
    match cell.and_then(|cell| cell.contradictions(&settings).into_iter().next()) {
        Some(finding) => Err(ResearchError::bad(file.display(), finding)),
        None if alpha_base::secrets::holds_secret(&json!(settings)) => {
            Err(ResearchError::bad(file.display(), "it holds a secret"))
        }
        None => Ok(settings),
    }
}

fn platform_defaults() -> [(&'static str, Value); 9] {
    [
        ("instrumentType", json!("EQUITY")),
        ("decay", json!(6)),
        ("neutralization", json!("INDUSTRY")),
        ("truncation", json!(0.05)),
        ("pasteurization", json!("ON")),
        ("unitHandling", json!("VERIFY")),
        ("nanHandling", json!("OFF")),
        ("language", json!("FASTEXPR")),
        ("visualization", json!(false)),
    ]
}

/// The platform's spelling of a setting's name, which a person may have typed in any case.
pub(crate) fn setting_named(name: &str) -> Option<&'static str> {
    let optional =
        ["region", "universe", "delay", "testPeriod", "maxTrade", "maxPosition", "simulationMode"];
    let mut known =
        platform_defaults().map(|(key, _)| key).into_iter().chain(optional).chain(LOCAL_ONLY);
    let plain = |name: &str| name.replace([' ', '_'], "").to_ascii_lowercase();
    known.find(|key| plain(key) == plain(name))
}

impl Metadata {
    pub fn catalogue(&self) -> Catalogue {
        let definition = |name| self.operator_definitions.get(name).map_or("", String::as_str);
        Catalogue {
            operators: Some(Operators::new(
                self.operators.iter().map(|name| (&**name, definition(name))),
            )),
            fields: (!self.partial)
                .then(|| Fields::new(self.fields.iter().map(|(id, kind)| (&**id, &**kind)))),
        }
    }

    /// By name.
    pub fn fields(&self) -> impl Iterator<Item = Field> {
        self.fields.iter().map(|(id, kind)| {
            let note = self.field_notes.get(id);
            Field {
                id: id.clone(),
                kind: kind.clone(),
                description: note.map(|note| note.description.clone()).unwrap_or_default(),
                coverage: note.and_then(|note| note.coverage),
                is_own: note.is_none_or(|note| note.dataset == self.dataset_id),
            }
        })
    }

    /// `given`, with what it leaves out taken from the cell, the run's defaults, or the platform's.
    pub(crate) fn complete(
        &self,
        given: &Settings,
        cell: &Cell,
        run_defaults: &Settings,
    ) -> Settings {
        let permitted = |(key, default): (&str, Value)| {
            let forbidding = self.settings.get(key).filter(|allowed| !allowed.allows(&default));
            (key.to_owned(), forbidding.and_then(Allowed::first).unwrap_or(default))
        };
        let mut settings: Settings = platform_defaults().map(permitted).into_iter().collect();
        settings.extend(run_defaults.clone());
        settings.extend(cell.settings().map(|(key, value)| (key.to_owned(), value)));
        settings.extend(given.clone());
        settings
    }

    pub(crate) fn check(&self, settings: &Settings) -> Vec<Finding> {
        let refused = settings.iter().filter_map(|(key, value)| {
            let must_be = match self.settings.get(key).filter(|allowed| !allowed.allows(value))? {
                Allowed::Choices(choices) => format!("one of {}", json!(choices)),
                Allowed::Range { min, max } => format!("a number from {min} to {max}"),
            };
            Some(refusal(key, value, &must_be))
        });
        refused.collect()
    }

    /// Values of the wrong kind, among those that the metadata neither lists nor refuses.
    pub(crate) fn misshapen(&self, settings: &Settings) -> Vec<Finding> {
        let unjudged = settings.iter().filter(|(key, value)| match self.settings.get(*key) {
            Some(Allowed::Choices(_)) => false,
            range => range.is_none_or(|range| range.allows(value)),
        });
        let refused = unjudged.filter_map(|(key, value)| {
            Some(refusal(key, value, setting_shapes::unmet(key, value)?))
        });
        refused.collect()
    }
}

fn refusal(key: &str, value: &Value, must_be: &str) -> Finding {
    Finding::of_setting(format!("{key} is {:.80}, but must be {must_be}", value.to_string()))
}

impl Allowed {
    pub(crate) fn allows(&self, value: &Value) -> bool {
        let number = value.as_f64();
        match self {
            Self::Choices(choices) => choices.iter().any(|choice| is_same(choice, value)),
            Self::Range { min, max } => {
                number.is_some() && (min.as_f64()..=max.as_f64()).contains(&number)
            }
        }
    }

    fn first(&self) -> Option<Value> {
        match self {
            Self::Choices(choices) => choices.first().cloned(),
            Self::Range { min, .. } => Some(min.clone().into()),
        }
    }
}

/// A setting's value as a person reads it, with no quotes.
pub(crate) fn setting_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}

/// Such as "decay 4, truncation 0.08".
pub(crate) fn settings_in_words<'a>(
    settings: impl IntoIterator<Item = (&'a String, &'a Value)>,
) -> String {
    let words = |(name, value)| format!("{name} {}", setting_text(value));
    settings.into_iter().map(words).collect::<Vec<_>>().join(", ")
}

/// `4` and `4.0` are one number.
pub fn is_same(a: &Value, b: &Value) -> bool {
    a == b || a.as_f64().is_some_and(|a| Some(a) == b.as_f64())
}
