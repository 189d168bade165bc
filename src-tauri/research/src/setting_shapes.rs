//! The kind of value that each setting takes on every account, whatever metadata leaves unsaid.

use serde_json::Value;

/// What the value must be, if it is not.
pub(crate) fn unmet(key: &str, value: &Value) -> Option<&'static str> {
    let (number, text) = (value.as_f64(), value.as_str());
    let (is_met, must_be) = match key {
        "decay" => (number.is_some_and(|n| n >= 0.0 && n.fract() == 0.0), "a whole number from 0"),
        "truncation" => {
            (number.is_some_and(|n| (0.0..=1.0).contains(&n)), "a number from 0 to 1, such as 0.08")
        }
        "pasteurization" | "nanHandling" => (matches!(text, Some("ON" | "OFF")), "ON or OFF"),
        "visualization" => (value.is_boolean(), "true or false"),
        _ => {
            (!text.is_some_and(|it| it.starts_with('#')), "a value, and not a spreadsheet's error")
        }
    };
    (!is_met).then_some(must_be)
}
