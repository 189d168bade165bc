//! The service's results in the engine's terms. What is not known here is kept, and never fails one.

use std::sync::LazyLock;

use alpha_base::secrets;
use alpha_research::adapter::{Check, Metrics, Pnl, Request, SimulationResult};
use alpha_research::{CheckStatus, ErrorClass, is_same};
use regex::Regex;
use serde_json::{Map, Value};

static LINK: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?s)\s*<linkTo\w*>.*?</linkTo\w*>").expect("a pattern"));

/// Whatever names the alpha or its `user` is left out, since metrics go into exported fixtures.
pub(super) fn of_alpha(alpha: &Value, user: &str) -> SimulationResult {
    let id = alpha["id"].as_str().unwrap_or_default();
    let mut extra = alpha["is"].as_object().cloned().unwrap_or_default();
    let [sharpe, fitness, turnover] = ["sharpe", "fitness", "turnover"].map(|key| {
        let number = extra.get(key)?.as_f64()?;
        extra.shift_remove(key).map(|_| number)
    });
    for (key, value) in alpha.as_object().into_iter().flatten() {
        if !["is", "regular", "author", "team"].contains(&key.as_str()) {
            extra.entry(key).or_insert(value.clone());
        }
    }
    extra.retain(|_, value| {
        ![id, user].iter().any(|name| !name.is_empty() && value.to_string().contains(name))
    });
    SimulationResult {
        completed: true,
        metrics: Some(Metrics { sharpe, fitness, turnover, extra }),
        external_alpha_id: Some(id.into()),
        ..SimulationResult::default()
    }
}

/// Whether an alpha is the result of this request. The service adds settings and a line end.
pub(super) fn answers(alpha: &Value, request: &Request) -> bool {
    let code = alpha["regular"]["code"].as_str().unwrap_or_default();
    let is_kept = |(key, sent): (&String, &Value)| match alpha["settings"].get(key) {
        Some(echoed) => is_same(sent, echoed),
        None => key == "testPeriod" && !sent.to_string().contains(|c| ('1'..='9').contains(&c)),
    };
    code.split_whitespace().eq(request.expression.split_whitespace())
        && request.settings.iter().all(is_kept)
}

pub(super) fn plain(message: &str) -> String {
    LINK.replace_all(message, "").trim().into()
}

/// `otherwise` is for a message that blames nothing in particular.
pub(super) fn refusal(message: &str, otherwise: ErrorClass) -> SimulationResult {
    let (message, lower) = (plain(message), message.to_lowercase());
    let classes = [
        (&["settings:"][..], ErrorClass::InvalidSetting),
        (&["unknown variable", "data field", "datafield"], ErrorClass::InvalidField),
        (&["operator"], ErrorClass::InvalidOperator),
        (
            &["regular:", "syntax", "unexpected character", "unexpected end"],
            ErrorClass::InvalidExpression,
        ),
    ];
    let named = classes.iter().find(|(words, _)| words.iter().any(|word| lower.contains(word)));
    SimulationResult::failed(named.map_or(otherwise, |(_, class)| *class)).saying(message)
}

/// A result that is not known here is an error, and never a pass.
pub(super) fn check(entry: &Value) -> Check {
    let mut extra: Map<_, _> = entry.as_object().cloned().unwrap_or_default();
    secrets::redact_object(&mut extra);
    let status = entry["result"].as_str().and_then(|result| result.parse().ok());
    if status.is_some() {
        extra.shift_remove("result");
    }
    let [name, message, limit, value] =
        ["name", "message", "limit", "value"].map(|key| match extra.shift_remove(key)? {
            Value::Null => None,
            Value::String(text) => Some(plain(&text)),
            other => Some(other.to_string()),
        });
    Check {
        name: name.unwrap_or("UNNAMED".into()),
        status: status.unwrap_or(CheckStatus::Error),
        message,
        limit,
        value,
        extra,
    }
}

/// The columns are found by name.
pub(super) fn pnl(table: &Value) -> Option<Pnl> {
    let columns = table["schema"]["properties"].as_array()?;
    let column = |name| columns.iter().position(|column| column["name"] == name);
    let (date, pnl) = (column("date")?, column("pnl")?);
    let days = table["records"].as_array()?.iter();
    Some(
        days.filter_map(|day| Some((day[date].as_str()?.parse().ok()?, day[pnl].as_f64()?)))
            .collect(),
    )
}
