//! The real `alpha-lab` in a scratch home, and the files that it reads.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::{Value, json};

use crate::{Home, Output, programs};

/// The flags of `run create` for [`fixture`].
pub const CELL: &str = "--dataset toy --region USA --universe TOP3000 --delay 1";

impl Home {
    /// `alpha-lab`, with its arguments split at spaces.
    pub fn lab_command(&self, line: &str) -> Command {
        let mut command = self.isolated(programs::binary("alpha-lab"));
        command.env("ALPHA_MCP_HOME", self.path()).args(line.split_whitespace());
        command
    }

    pub fn lab(&self, line: &str) -> Output {
        Output::of(&mut self.lab_command(line))
    }

    /// Returns the run's ID.
    #[track_caller]
    pub fn create_run(&self, flags: &str) -> String {
        self.lab(&format!("run create {CELL} {flags}")).ok().stdout.trim().into()
    }

    /// With the price set `synthetic-sample`.
    pub fn with_sample_prices(self) -> Self {
        alpha_prices::Prices::at(self.path().join("prices")).add_sample().expect("add the prices");
        self
    }

    /// Writes `fixture.json`, and creates a run that has frozen it and has room for all of it.
    pub fn create_replay(&self, candidates: u32, pace_ms: u32) -> String {
        self.write("fixture.json", fixture(candidates, pace_ms).to_string());
        let room = candidates + 20;
        self.write_limits(&[
            ("maximum_distinct_candidates", room),
            ("initial_candidates", room),
            ("maximum_simulation_result_rows", 2 * room),
        ]);
        self.create_run("--fixture fixture.json --limit-policy limits.yaml")
    }

    #[track_caller]
    pub fn candidates(&self, run: &str) -> Vec<Value> {
        serde_json::from_value(self.lab(&format!("candidates list {run} --json")).ok().json())
            .expect("an array")
    }

    /// Each candidate's end, with every decision and attempt on its way there.
    pub fn history_of(&self, run: &str) -> Value {
        let sql = "SELECT json_group_array(json_array(expression, state, metrics,
                       (SELECT group_concat(d.state) FROM decisions d WHERE d.run_id = c.run_id AND candidate_id = c.id),
                       (SELECT group_concat(a.state) FROM simulation_attempts a WHERE candidate_id = c.id)) ORDER BY number)
                   FROM candidates c WHERE run_id = ?";
        self.research_ledger().query_one(sql, [run], |row| row.get(0)).expect("the run's history")
    }

    /// The per-user research ledger.
    pub fn research_ledger(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.path().join("alpha_lab.db")).expect("open the ledger")
    }

    /// Writes a file in the working folder.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let file = self.working_folder().join(name);
        fs::create_dir_all(file.parent().expect("a folder"))
            .and_then(|()| fs::write(&file, content))
            .expect("write the file");
        file
    }

    /// Writes `limits.yaml`: the built-in limits, but for these.
    pub fn write_limits(&self, changes: &[(&str, u32)]) {
        let usual =
            fs::read_to_string(programs::in_checkout("src-tauri/research/policies/limits.v1.yaml"))
                .expect("the limits");
        let kept = usual
            .lines()
            .filter(|line| !changes.iter().any(|(key, _)| line.starts_with(&format!("{key}:"))));
        let lines = kept
            .map(String::from)
            .chain(changes.iter().map(|(key, value)| format!("{key}: {value}")));
        self.write("limits.yaml", lines.collect::<Vec<_>>().join("\n"));
    }
}

/// Candidates `rank(ts_delta(px, N))`: every third is strong, and every seventh times out once.
pub fn fixture(candidates: u32, pace_ms: u32) -> Value {
    let expression = |n: u32| format!("rank(ts_delta(px, {n}))");
    let scenario = |n: u32| {
        let metrics = json!({"sharpe": if n.is_multiple_of(3) { 0.9 } else { 0.1 }, "fitness": 0.4, "turnover": 0.3});
        let errors = if n.is_multiple_of(7) { vec!["TIMEOUT"] } else { vec![] };
        json!({"expression": expression(n), "create_errors": errors, "result": {"completed": true, "metrics": metrics}})
    };
    let proposal = |n| json!({"expression": expression(n), "settings": {}, "mechanism_claim": "Drift continues."});
    json!({
        "fixture_version": "replay.v1",
        "pace_ms": pace_ms,
        "metadata": {
            "dataset_id": "toy",
            "fields": {"px": "MATRIX", "vol": "MATRIX", "news": "VECTOR"},
            "operators": ["rank", "ts_delta"],
            "settings": {"neutralization": ["MARKET", "SECTOR"], "decay": {"min": 0, "max": 20}},
        },
        "candidates": (1..=candidates).map(proposal).collect::<Value>(),
        "scenarios": (1..=candidates).map(scenario).collect::<Value>(),
    })
}

/// A `method-card` fence of the `unverified` level.
pub fn card(id: &str, version: &str, action: &str) -> String {
    format!(
        "```method-card\ncard_id: {id}\ntitle: Calm a jumpy signal\nversion: \"{version}\"\nevidence_level: unverified\n\
         applicable_data_types: [MATRIX]\napplicable_failure_codes: [HIGH_TURNOVER]\nprerequisites: [One finished simulation]\n\
         diagnostic_signals: [Positions flip daily]\nallowed_repair_actions: [{action}]\n\
         prohibited_actions: [Changing two things at once]\nstop_condition: Sharpe halves\n```\n"
    )
}

/// The value of one key in each object.
pub fn each(objects: &[Value], key: &str) -> Value {
    objects.iter().map(|object| object[key].clone()).collect()
}
