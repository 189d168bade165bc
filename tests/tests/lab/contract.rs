//! What the Python tool's users type, and the outcomes that it published.

use std::fs;

use alpha_tests::{Home, assert_has, lab, programs};
use serde_json::json;

use crate::{each, with_run};

#[test]
fn the_old_offline_example_runs_as_typed() {
    let home = Home::new();
    home.write(
        "tests/fixtures/basic_replay.json",
        fs::read(programs::in_checkout("tests/fixtures/basic_replay.json")).unwrap(),
    );
    assert_has(
        &home.lab("init --db lab.db").ok().stdout,
        &home.working_folder().join("lab.db").to_string_lossy(),
    );
    let created = home.lab("run create --db lab.db --dataset demo-dataset --region USA --universe TOP3000 --delay 1").ok();
    let run = created.stdout.trim();
    let executed = home.lab(&format!("run execute {run} --db lab.db --adapter replay --fixture tests/fixtures/basic_replay.json")).ok();
    let expected = format!(
        r#"{{"distinct_candidates":2,"run_id":"{run}","simulation_attempts":2,"status":"COMPLETED","stop_reason":null}}"#
    );
    assert_eq!((executed.stdout.trim(), &*executed.stderr), (&*expected, ""));
    assert_eq!(
        home.run(["lab", "run", "status", run, "--db", "lab.db"]).ok().stdout,
        executed.stdout
    );
    let report = home.lab(&format!("report {run} --db lab.db")).ok().stdout;
    assert_has(&report, "- ARCHIVED: 1\n- READY_FOR_PLATFORM_CHECK: 1\n");
    assert_has(&report, "- DISCARD: 1\n- PASS: 6\n- PENDING: 6\n- STRONG: 1\n");
}

#[test]
fn a_respelling_a_bad_field_and_a_timeout_give_thirteen_decisions() {
    let (home, mut fixture) = (Home::new(), lab::fixture(0, 0));
    let settings = json!({"neutralization": "MARKET", "decay": 4});
    let proposal = |expression, settings| json!({"expression": expression, "settings": settings, "mechanism_claim": "It drifts."});
    fixture["candidates"] = json!([
        proposal("rank(ts_delta(px, 3))", &settings),
        proposal("RANK( ts_delta(px,3) )", &settings),
        proposal("rank(nope)", &json!({}))
    ]);
    let result = json!({"completed": true, "metrics": {"sharpe": 0.9, "fitness": 0.5, "turnover": 0.3, "extra": {}}});
    fixture["scenarios"] = json!([{"expression": "rank(ts_delta(px, 3))", "create_errors": ["TIMEOUT"], "result": result}]);
    home.write("fixture.json", fixture.to_string());
    let run = home.create_run("");
    assert_eq!(
        home.lab(&format!("run execute {run} --fixture fixture.json")).ok().json()["status"],
        "COMPLETED"
    );
    assert_eq!(
        each(&home.candidates(&run), "state"),
        json!(["READY_FOR_PLATFORM_CHECK", "INVALID"])
    );
    let report = home.lab(&format!("report {run}")).ok().stdout;
    for line in [
        "Proposals: 3",
        "Duplicates: 1",
        "Distinct candidates: 2",
        "Simulation attempts: 2",
        "Decisions: 13",
    ] {
        assert_has(&report, &format!("- {line}\n"));
    }
    let gates: String = home
        .research_ledger()
        .query_one("SELECT min(gate) || max(decision ->> 'gate') FROM decisions", [], |row| {
            row.get(0)
        })
        .unwrap();
    assert_eq!(gates, "G1_STRUCTURAL_VALIDITYG5_SEARCH_CONTROL");
}

#[test]
fn flags_left_out_mean_the_frozen_ones_and_others_are_refused() {
    let (home, run) = with_run(10, 0);
    home.write("other.json", lab::fixture(11, 0).to_string());
    home.lab(&format!("run execute {run} --fixture other.json")).refused("fixture differs");
    home.lab(&format!("run execute {run} --adapter live")).refused("adapter differs");
    home.write_limits(&[("initial_candidates", 3)]);
    home.lab(&format!("run execute {run} --limit-policy limits.yaml"))
        .refused("limit policy differs");
    home.lab(&format!("run execute {}", home.create_run(""))).refused("no fixture");

    fs::rename(
        home.working_folder().join("limits.yaml"),
        home.write("policies/limits.v1.yaml", ""),
    )
    .unwrap();
    fs::remove_file(home.working_folder().join("fixture.json")).unwrap();
    assert_eq!(home.lab(&format!("run resume {run}")).ok().json()["distinct_candidates"], 10);
    home.lab(&format!("run stop {run}")).refused("complete");

    let capped =
        home.lab(&format!("run execute {} --fixture other.json", home.create_run(""))).ok().json();
    assert_eq!(
        (&capped["distinct_candidates"], &capped["stop_reason"]),
        (&json!(3), &json!("INITIAL_CANDIDATE_LIMIT_REACHED"))
    );
}

#[test]
fn a_run_that_cannot_be_created_says_why_and_leaves_nothing() {
    let home = Home::new();
    home.write_limits(&[("maximum_generations", 0)]);
    let create = format!("run create {} --limit-policy limits.yaml", lab::CELL);
    home.lab(&create).refused("maximum_generations");
    assert_eq!(home.lab("run create --dataset toy").code, 2);
    assert_eq!(home.lab("run list --json").ok().json(), json!([]));
}

#[test]
fn no_secret_reaches_the_ledger_the_log_or_the_report() {
    let (home, mut fixture) = (Home::new(), lab::fixture(1, 0));
    let message = "refused for Authorization: Bearer s3cr3t.abc";
    fixture["scenarios"][0]["result"] =
        json!({"completed": false, "error_class": "AUTHORIZATION", "error_message": message});
    home.write("fixture.json", fixture.to_string());
    let run = home.create_run("");
    let mut execute = home.lab_command(&format!("run execute {run} --fixture fixture.json"));
    let log = alpha_tests::Output::of(execute.env("ALPHA_LAB_LOG_LEVEL", "DEBUG")).ok().stderr;
    assert!(
        log.lines()
            .all(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()["level"]
                .is_string())
    );
    let ledger =
        String::from_utf8_lossy(&fs::read(home.path().join("alpha_lab.db")).unwrap()).into_owned();
    for text in [log, ledger, home.lab(&format!("report {run}")).ok().stdout] {
        assert!(text.contains("REDACTED") && !text.contains("s3cr3t"));
    }
}
