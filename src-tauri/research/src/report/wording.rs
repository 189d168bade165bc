//! Settings and metrics as a person reads them. Files and JSON keep the names and the fractions.

use serde::Serialize;
use serde_json::Value;

use crate::metadata::setting_text;

/// Each setting's name, with a phrase for it such as "sector neutral".
#[derive(Debug, Serialize, specta::Type)]
#[serde(transparent)]
pub struct SettingPhrases(Vec<(String, String)>);

impl SettingPhrases {
    pub(crate) fn of<'a>(settings: impl IntoIterator<Item = (&'a String, &'a Value)>) -> Self {
        let given = settings.into_iter().filter(|(_, value)| !value.is_null());
        Self(given.map(|(name, value)| (name.clone(), phrase(name, value))).collect())
    }

    /// Those that are varied most often, for a place with room for few.
    pub fn main(&self) -> String {
        let is_main = |name: &str| ["neutralization", "decay", "truncation"].contains(&name);
        Self(self.0.iter().filter(|(name, _)| is_main(name)).cloned().collect()).joined()
    }

    pub(crate) fn joined(&self) -> String {
        Vec::from_iter(self.0.iter().map(|(_, phrase)| phrase.as_str())).join(", ")
    }
}

/// Sharpe, fitness and turnover, with `missing` for any that there is not.
pub fn metrics_in_words(
    [sharpe, fitness, turnover]: [Option<f64>; 3],
    missing: &str,
) -> [String; 3] {
    let ratio = |ratio| format!("{ratio:.2}");
    [sharpe.map(ratio), fitness.map(ratio), turnover.map(percent)]
        .map(|figure| figure.unwrap_or_else(|| missing.into()))
}

pub fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}

/// From a fill's name, or from several that are joined by "or".
pub(crate) fn fill_in_words(fill: &str) -> String {
    format!("filled at the {}", spelt_out(fill))
}

fn phrase(name: &str, value: &Value) -> String {
    let value = value.as_f64().map_or_else(|| setting_text(value), |number| number.to_string());
    match (name, value.as_str()) {
        ("universe", "ALL") => "all stocks".into(),
        ("neutralization", "NONE") => "not neutral".into(),
        ("neutralization", group) => format!("{} neutral", spelt_out(group)),
        ("fill", fill) => fill_in_words(fill),
        ("cost_bps", cost) => format!("cost {cost} bps"),
        (_, "ON" | "true") => format!("{} on", label(name)),
        (_, "OFF" | "false") => format!("{} off", label(name)),
        _ => format!("{} {value}", label(name)),
    }
}

/// BRAIN may add settings, so a name such as `unitHandling` is split and not looked up.
fn label(name: &str) -> String {
    let words = name.chars().flat_map(|c| c.is_uppercase().then_some(' ').into_iter().chain([c]));
    spelt_out(&String::from_iter(words)).replace("nan ", "NaN ")
}

fn spelt_out(name: &str) -> String {
    name.to_lowercase().replace('_', " ")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn no_setting_is_shown_by_its_code() {
        let words = |settings: Value| SettingPhrases::of(settings.as_object().unwrap()).joined();
        assert_eq!(
            words(json!({"universe": "ALL", "neutralization": "SECTOR", "truncation": 0.0,
                "nanHandling": "OFF", "fill": "NEXT_OPEN", "cost_bps": 2.5, "to": null})),
            "all stocks, sector neutral, truncation 0, NaN handling off, filled at the next open, \
             cost 2.5 bps"
        );
        assert_eq!(
            words(json!({"region": "USA", "neutralization": "NONE", "maxTrade": "ON",
                "visualization": false})),
            "region USA, not neutral, max trade on, visualization off"
        );
    }

    #[test]
    fn turnover_is_a_percentage_and_a_missing_metric_is_not_0() {
        assert_eq!(metrics_in_words([Some(1.256), None, Some(1.1)], "-"), ["1.26", "-", "110.0%"]);
    }
}
