use serde_json::{Value, json};

use super::ok;
use crate::http::{Reply, Request};

/// Each one's ID, name and number of fields. The last is past the window.
const DATASETS: [(&str, &str, usize); 3] =
    [("pv1", "Prices", 3), ("toy", "Invented fundamentals", 120), ("vast", "Everything", 10_500)];

pub(super) fn options() -> Value {
    let choices = |values: Value| {
        values
            .as_array()
            .into_iter()
            .flatten()
            .map(|value| json!({"value": value, "label": value}))
            .collect::<Value>()
    };
    let by_region = |usa, eur| json!({"choices": {"instrumentType": {"EQUITY": {"region": {"USA": choices(usa), "EUR": choices(eur)}}}}});
    let switch = json!({"choices": choices(json!(["ON", "OFF"]))});
    json!({"actions": {"POST": {"settings": {"children": {
        "instrumentType": {"choices": choices(json!(["EQUITY"]))},
        "region": {"choices": {"instrumentType": {"EQUITY": choices(json!(["USA", "EUR"]))}}},
        "universe": by_region(json!(["TOP3000", "TOP500"]), json!(["TOP1200"])),
        "delay": by_region(json!([1, 0]), json!([1])),
        "neutralization": by_region(json!(["MARKET", "INDUSTRY", "CROWDING"]), json!(["COUNTRY"])),
        "decay": {"type": "integer", "minValue": 0, "maxValue": 512},
        "truncation": {"type": "float", "minValue": 0, "maxValue": 1},
        "pasteurization": switch,
        "nanHandling": switch,
        "visualization": {"type": "boolean"},
    }}}}})
}

pub(super) fn operators() -> Value {
    json!([
        {"name": "rank", "scope": ["REGULAR"], "definition": "rank(x, rate=2)", "level": null},
        {"name": "ts_delta", "scope": ["REGULAR", "COMBO"], "definition": "ts_delta(x, d)"},
        {"name": "combo_a", "scope": ["COMBO"], "definition": "combo_a(alpha)"},
    ])
}

pub(super) fn datasets(request: &Request) -> Reply {
    page(request, DATASETS.len(), |at| {
        let (id, name, fields) = DATASETS[at];
        json!({"id": id, "name": name, "fieldCount": fields, "description": "Made up for tests.", "category": {"name": "Sample"}})
    })
}

pub(super) fn fields(request: &Request) -> Reply {
    let dataset = request.query("dataset.id").unwrap_or_default();
    let count = DATASETS.iter().find(|(id, ..)| *id == dataset).map_or(0, |(.., count)| *count);
    page(request, count, |at| {
        let (id, kind, description) = match (&*dataset, at) {
            ("pv1", 0) => ("close".into(), "MATRIX", "Closing price".into()),
            ("pv1", 1) => ("volume".into(), "MATRIX", "Shares traded".into()),
            ("pv1", _) => ("industry".into(), "GROUP", "Industry".into()),
            (_, 0) => ("margin".into(), "MATRIX", "Operating profit over sales".into()),
            _ => (format!("{dataset}_{at}"), "MATRIX", format!("Invented measure {at}")),
        };
        json!({"id": id, "type": kind, "description": description, "dataset": {"id": dataset}, "coverage": 0.81, "novel": []})
    })
}

fn page(request: &Request, count: usize, row: impl Fn(usize) -> Value) -> Reply {
    let number = |key| request.query(key).map_or(0, |text| text.parse().expect("a number"));
    let (limit, offset): (usize, usize) = (number("limit"), number("offset"));
    let is_scoped = ["instrumentType", "region", "delay", "universe"]
        .iter()
        .all(|key| request.query(key).is_some());
    let fault = match () {
        () if !is_scoped => "Invalid query",
        () if limit > 50 => "Invalid query: pagination limit too high.",
        () if offset + limit > 10_000 => "Invalid offset.",
        () => {
            return ok(
                json!({"count": count.min(10_000), "results": (offset..count).take(limit).map(row).collect::<Value>()}),
            );
        }
    };
    Reply::json(400, &[], json!([fault]))
}
