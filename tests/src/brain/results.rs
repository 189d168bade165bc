//! What becomes of a simulation. The last digit in its expression decides.

use jiff::ToSpan;
use serde_json::{Value, json};

use super::{Simulation, USER};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Fate {
    PassesChecks,
    CheckWarns,
    FailsACheck,
    CheckStaysPending,
    CheckHasANewResult,
    WeakWithAWarning,
    NeverTrades,
    /// More decay cures it.
    TradesTooMuch,
    FailsSilently,
    Error,
}

use Fate::*;

const BY_DIGIT: [Fate; 10] = [
    PassesChecks,
    CheckWarns,
    FailsACheck,
    CheckStaysPending,
    CheckHasANewResult,
    WeakWithAWarning,
    NeverTrades,
    TradesTooMuch,
    FailsSilently,
    Error,
];

/// A valid expression, whose fate is the one at `number % 10`.
pub fn idea(number: usize) -> String {
    format!("rank(ts_delta(margin, {}))", number + 10)
}

impl Simulation {
    pub fn fate(&self) -> Fate {
        let digit = self.expression.chars().rev().find_map(|c| c.to_digit(10)).unwrap_or_default();
        match BY_DIGIT[digit as usize] {
            TradesTooMuch if self.settings["decay"].as_u64() > Some(10) => PassesChecks,
            fate => fate,
        }
    }

    pub fn has_alpha(&self) -> bool {
        !matches!(self.fate(), FailsSilently | Error)
    }

    pub(super) fn ending(&self) -> Value {
        let link = "<linkToCommonErrorMessages>Learn more</linkToCommonErrorMessages>";
        match self.fate() {
            FailsSilently => json!({"status": "FAIL"}),
            Error => json!({
                "status": "ERROR", "message": format!("Attempted to use unknown variable \"margin\". {link}"),
                "location": {"property": "regular", "line": 1, "start": 14, "end": 20},
            }),
            WeakWithAWarning => {
                json!({"status": "WARNING", "alpha": self.alpha, "message": format!("Incompatible unit. {link}")})
            }
            _ => json!({"status": "COMPLETE", "alpha": self.alpha}),
        }
    }

    pub(super) fn result(&self) -> Value {
        let (sharpe, fitness, turnover) = match self.fate() {
            WeakWithAWarning => (0.3, json!(0.1), 0.2),
            NeverTrades => (0.0, Value::Null, 0.0),
            TradesTooMuch => (1.1, json!(0.2), 0.8),
            fate => (1.6 - f64::from(fate as u8) / 16.0, json!(1.06), 0.16),
        };
        let mut settings = self.settings.clone();
        settings["maxTrade"] = "OFF".into();
        json!({
            "id": self.alpha, "type": "REGULAR", "author": USER, "grade": null, "settings": settings,
            "regular": {"code": format!("{}\n", self.expression)}, "dateCreated": self.created.to_string(),
            "is": {"sharpe": sharpe, "fitness": fitness, "turnover": turnover, "returns": 0.08, "drawdown": 0.06, "margin": 0.001, "novelty": "kept"},
        })
    }

    pub(super) fn checks(&self, submissions_spent: bool) -> Value {
        let last = match self.fate() {
            CheckWarns => {
                json!({"name": "MATCHES_THEMES", "result": "WARNING", "limit": "RAM", "value": ["a", "b"]})
            }
            FailsACheck => {
                json!({"name": "SELF_CORRELATION", "result": "FAIL", "limit": 0.7, "value": 0.91})
            }
            CheckStaysPending => json!({"name": "SELF_CORRELATION", "result": "PENDING"}),
            CheckHasANewResult => json!({"name": "NOVEL_TEST", "result": "MAYBE"}),
            _ => json!({"name": "SELF_CORRELATION", "result": "PASS", "limit": 0.7, "value": 0.31}),
        };
        let mut checks = vec![
            json!({"name": "LOW_SHARPE", "result": "PASS", "limit": 1.25, "value": self.result()["is"]["sharpe"]}),
            json!({"name": "DATA_DIVERSITY", "result": "PASS"}),
            json!({"name": "DATA_DIVERSITY", "result": "PASS", "date": "2026-03-02"}),
            last,
        ];
        let spent = json!({"name": "REGULAR_SUBMISSION", "result": "FAIL", "limit": 4, "value": 4});
        checks.extend(submissions_spent.then_some(spent));
        json!({"is": {"checks": checks}})
    }
}

/// It depends on the expression alone, so two that differ only in their settings are the same bet.
pub(super) fn pnl(expression: &str) -> Value {
    let seed = expression.bytes().fold(3_u64, |seed, byte| seed.wrapping_mul(31) ^ u64::from(byte));
    let (mut random, mut profit) = (fastrand::Rng::with_seed(seed), 0);
    let days = jiff::civil::date(2019, 1, 2).series(1.day()).take(1800).map(|day| {
        profit += random.i32(-58_000..62_000);
        json!([0, day, profit])
    });
    json!({"schema": {"properties": [{"name": "other"}, {"name": "date"}, {"name": "pnl"}]}, "records": days.collect::<Value>()})
}

/// A submitted alpha is close to one with the same expression, and to no other.
pub(super) fn correlations(expression: &str, submitted: &[String]) -> Value {
    let row = |(number, theirs): (u32, &String)| {
        let correlation = if theirs == expression { 0.93 } else { 0.12 };
        json!([1.4, format!("sUb{number}"), null, "USA", correlation])
    };
    let columns =
        ["sharpe", "id", "name", "region", "correlation"].map(|name| json!({"name": name}));
    json!({"schema": {"properties": columns}, "records": (1..).zip(submitted).map(row).collect::<Value>()})
}
