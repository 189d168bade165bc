//! What an editor of expressions and settings needs.

use alpha_backtest::{Fill, Finding, OPERATORS, Settings};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use serde_json::json;

/// Settings as they are typed. An empty one takes its default.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct SettingsForm {
    pub universe: String,
    pub neutralization: String,
    pub decay: String,
    pub truncation: String,
    pub pasteurization: bool,
    pub nan_handling: bool,
    pub fill: Fill,
    pub cost_bps: String,
    pub from: String,
    pub to: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, specta::Type)]
pub struct OperatorHelp {
    pub name: &'static str,
    /// As its signature writes them, such as `x`, `...` and `constant=0`.
    pub parameters: Vec<String>,
    pub summary: &'static str,
}

impl SettingsForm {
    pub fn parse(&self) -> Result<Settings, Vec<Finding>> {
        let mut given = json!(self);
        if let Some(entries) = given.as_object_mut() {
            entries.retain(|_, value| value.as_str().is_none_or(|text| !text.trim().is_empty()));
        }
        Settings::from_json(&given)
    }
}

impl Default for SettingsForm {
    fn default() -> Self {
        (&Settings::default()).into()
    }
}

impl From<&Settings> for SettingsForm {
    fn from(settings: &Settings) -> Self {
        let date = |date: Option<Date>| date.map(|date| date.to_string()).unwrap_or_default();
        Self {
            universe: settings.universe.to_string(),
            neutralization: settings.neutralization.to_string(),
            decay: settings.decay.to_string(),
            truncation: settings.truncation.to_string(),
            pasteurization: settings.pasteurization,
            nan_handling: settings.nan_handling,
            fill: settings.fill,
            cost_bps: settings.cost_bps.to_string(),
            from: date(settings.from),
            to: date(settings.to),
        }
    }
}

impl OperatorHelp {
    pub fn all() -> Vec<Self> {
        let help = OPERATORS.iter().map(|operator| {
            let required = operator.required().map(|parameter| parameter.name.into());
            let options = operator.parameters.iter().filter_map(|parameter| {
                parameter.default.map(|default| format!("{}={default}", parameter.name))
            });
            let more = operator.variadic.then(|| "...".into());
            let parameters = required.chain(more).chain(options).collect();
            Self { name: operator.name, parameters, summary: operator.summary }
        });
        help.collect()
    }
}
