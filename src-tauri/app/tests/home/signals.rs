//! The bounds on an assistant's backtests, and on what it is told of them.

use std::ops::RangeInclusive;

use alpha_research::{Cell, Contract, Execution, NewRun, ResultSource};
use serde_json::{Value, from_value, json};

use crate::scene::Scene;

const SAMPLE: &str = "synthetic-sample";
const PAGE_CHARS: usize = 10_000;

fn with_prices() -> Scene {
    let scene = Scene::new();
    scene.desk.lab().prices().add_sample().unwrap();
    scene
}

fn windows(days: RangeInclusive<u32>) -> Vec<String> {
    days.map(|days| format!("rank(ts_delta(close, {days}))")).collect()
}

#[track_caller]
fn call_within_a_page(scene: &Scene, tool: &str, arguments: Value) -> Value {
    let answer = scene.call(tool, arguments);
    assert!(answer.to_string().chars().count() <= PAGE_CHARS, "{tool}");
    answer
}

#[test]
fn a_batch_is_bounded_and_names_a_set_and_never_a_path() {
    let scene = with_prices();
    let file = scene.file("prices.csv");
    std::fs::write(&file, "date,symbol,close\n2020-01-02,A,1\n").unwrap();
    scene.check_refusals(&[
        ("alpha_backtest", json!({"prices": SAMPLE, "expressions": windows(1..=51)}), "1 to 50"),
        ("alpha_backtest", json!({"expressions": ["close"]}), "either `prices` or `run_id`"),
        ("alpha_backtest", json!({"prices": file, "expressions": ["close"]}), "no price set"),
    ]);
    assert_eq!(scene.call("alpha_price_sets_list", json!({}))["price_sets"][0]["trials"], 0);
}

#[test]
fn the_largest_batch_is_answered_in_one_page() {
    let scene = with_prices();
    for expressions in [vec![["no_such_field"; 30].join(" + "); 50], windows(1..=50)] {
        let batch = json!({"prices": SAMPLE, "expressions": expressions});
        let answer = call_within_a_page(&scene, "alpha_backtest", batch);
        assert_eq!(answer["rows"].as_array().unwrap().len(), 50);
    }
}

#[test]
fn the_pages_of_a_run_hold_each_candidate_once() {
    let (scene, mut expressions) = (Scene::new(), windows(1..=201));
    let result = json!({"completed": true, "metrics": {"sharpe": 0.9, "fitness": 0.4}});
    let fixture = json!({
        "fixture_version": "replay.v1",
        "metadata": {"dataset_id": "toy", "fields": {"close": "MATRIX"}, "operators": ["rank", "ts_delta"], "settings": {}},
        "candidates": Vec::from_iter(expressions.iter().map(|it| json!({"expression": it}))),
        "scenarios": Vec::from_iter(expressions.iter().map(|it| json!({"expression": it, "result": result}))),
    });
    let contract = Contract::new("toy", Cell::default()).sized_for(201.try_into().unwrap());
    let source = ResultSource::Replay(Some(std::sync::Arc::new(from_value(fixture).unwrap())));
    let lab = scene.desk.lab();
    let (run, _) = lab.runs().create(NewRun::new(contract, source)).unwrap();
    lab.executor().replay(&run, &Execution::new(&Default::default())).unwrap();

    let (mut offset, mut seen) = (json!(0), Vec::new());
    while !offset.is_null() {
        let request = json!({"run_id": run, "limit": 1000, "offset": offset});
        let mut page = call_within_a_page(&scene, "alpha_results_list", request);
        let rows = page["rows"].as_array().unwrap();
        seen.extend(rows.iter().map(|row| row[0].as_str().unwrap().to_owned()));
        offset = page["next_offset"].take();
    }
    seen.sort();
    expressions.sort();
    assert_eq!(seen, expressions);
}
