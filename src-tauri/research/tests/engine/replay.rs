//! A replay of an invented fixture, in a folder that can hold a person's files too.

use std::fs;
use std::path::PathBuf;

use alpha_base::cancel::Cancel;
use alpha_research::{Cell, Contract, Execution, Fixture, Lab, Result, RunId, RunSummary};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{create_replay, empty_lab};

pub(crate) struct Replay {
    pub lab: Lab,
    pub run: RunId,
    pub folder: TempDir,
}

impl Replay {
    /// A run that has frozen [`fixture`], and has not been executed.
    pub(crate) fn of(candidates: u32) -> Self {
        let ((lab, folder), contract) = (empty_lab(), Contract::new("toy", Cell::default()));
        let run = create_replay(&lab, contract, Some(&parsed(candidates))).unwrap();
        Self { lab, run, folder }
    }

    pub(crate) fn execute(&self) -> RunSummary {
        self.lab.executor().replay(&self.run, &Execution::new(&Cancel::default())).unwrap()
    }
}

/// Candidates `rank(ts_delta(px, N))`: every third is strong, and every seventh times out once.
pub(crate) fn fixture(candidates: u32) -> Value {
    let expression = |n: u32| format!("rank(ts_delta(px, {n}))");
    let scenario = |n: u32| {
        let sharpe = if n.is_multiple_of(3) { 0.9 } else { 0.1 };
        let metrics = json!({"sharpe": sharpe, "fitness": 0.4, "turnover": 0.3});
        let errors = Vec::from_iter(n.is_multiple_of(7).then_some("TIMEOUT"));
        let result = json!({"completed": true, "metrics": metrics});
        json!({"expression": expression(n), "create_errors": errors, "result": result})
    };
    json!({
        "fixture_version": "replay.v1",
        "metadata": {
            "dataset_id": "toy",
            "fields": {"px": "MATRIX", "vol": "MATRIX"},
            "operators": ["rank", "ts_delta"],
            "settings": {"neutralization": ["MARKET", "SECTOR"], "decay": {"min": 0, "max": 20}},
        },
        "candidates": Value::from_iter((1..=candidates).map(|n| json!({"expression": expression(n)}))),
        "scenarios": Value::from_iter((1..=candidates).map(scenario)),
    })
}

pub(crate) fn parsed(candidates: u32) -> Fixture {
    serde_json::from_value(fixture(candidates)).unwrap()
}

pub(crate) fn write(folder: &TempDir, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
    let file = folder.path().join(name);
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(&file, content).unwrap();
    file
}

#[track_caller]
pub(crate) fn assert_refused<T>(outcome: Result<T>, cause: &str) {
    let Err(error) = outcome else { panic!("it was not refused with {cause:?}") };
    let said = alpha_base::Problem::from(error).to_string();
    assert!(said.contains(cause), "expected {cause:?} in:\n{said}");
}
