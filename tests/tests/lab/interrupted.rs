//! Stops and second workers. `tests/faults` has the kills.

use std::process::{Child, Command, Stdio};

use alpha_tests::{Home, Output, wait};
use serde_json::json;

use crate::with_run;

/// Candidates and their pace, for a run that outlasts the tests' patience.
const ENDLESS: (u32, u32) = (1000, 100);

fn resume(home: &Home, run: &str) -> Command {
    home.lab_command(&format!("run resume {run}"))
}

fn start(mut worker: Command) -> Child {
    worker.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn wait_for_attempts(home: &Home, run: &str, more_than: u64) -> u64 {
    let attempts =
        || home.lab(&format!("run status {run}")).ok().json()["simulation_attempts"].as_u64();
    wait::until("more attempts", || attempts().filter(|attempts| *attempts > more_than))
}

#[test]
fn a_stop_from_another_process_is_prompt_and_loses_nothing() {
    for (candidates, pace_ms) in [(4000, 0), ENDLESS] {
        let (home, run) = with_run(candidates, pace_ms);
        let worker = start(resume(&home, &run));
        wait_for_attempts(&home, &run, 0);
        assert_eq!(
            home.lab(&format!("run stop {run} --reason lunch")).ok().stdout,
            format!("Stopped {run}: lunch\n")
        );
        let ended = Output::from(worker.wait_with_output().unwrap()).ok().json();
        let sql = "SELECT count(*) FILTER (WHERE sequence < stop), count(*) FILTER (WHERE sequence > stop)
             FROM events, (SELECT min(sequence) AS stop FROM events WHERE event_type = 'RUN_STOPPED')
             WHERE event_type = 'SIMULATION_ATTEMPT_STARTED'";
        let (before, after): (u32, u32) =
            home.research_ledger().query_one(sql, [], |row| row.try_into()).unwrap();
        assert!(before > 0 && after <= 1, "{before} attempts before the stop, and {after} after");
        assert_eq!((&ended["status"], &ended["stop_reason"]), (&json!("STOPPED"), &json!("lunch")));
        assert!(ended["distinct_candidates"].as_u64().unwrap() < candidates.into());
        home.lab(&format!("verify {run}")).ok();
    }
}

#[test]
fn a_run_has_one_worker_and_ctrl_c_stops_it() {
    let (home, run) = with_run(ENDLESS.0, ENDLESS.1);
    let worker = start(resume(&home, &run));
    wait_for_attempts(&home, &run, 0);
    home.lab(&format!("run resume {run}")).refused("Another process");
    alpha_tests::signal(&worker, "INT");
    assert_eq!(
        Output::from(worker.wait_with_output().unwrap()).ok().json()["stop_reason"],
        "HUMAN_REQUESTED_STOP"
    );
}

#[test]
fn the_clock_counts_only_time_spent_executing() {
    let (home, _) = with_run(ENDLESS.0, ENDLESS.1);
    home.write_limits(&[
        ("maximum_wall_clock_seconds", 3600),
        ("initial_candidates", ENDLESS.0),
        ("maximum_distinct_candidates", ENDLESS.0),
        ("maximum_simulation_result_rows", ENDLESS.0),
    ]);
    let run = home.create_run("--fixture fixture.json --limit-policy limits.yaml");
    let stop = |worker: Child| {
        home.lab(&format!("run stop {run}")).ok();
        Output::from(worker.wait_with_output().unwrap()).ok().json()
    };
    let worker = start(resume(&home, &run));
    wait_for_attempts(&home, &run, 0);
    let attempts = stop(worker)["simulation_attempts"].as_u64().unwrap();

    let report = || home.lab_command(&format!("report {run}"));
    let next_day = Output::of(&mut home.with_clock("+1d", &report())).ok();
    assert_eq!(next_day.stdout, Output::of(&mut report()).ok().stdout);
    let worker = start(home.with_clock("+1d", &resume(&home, &run)));
    wait_for_attempts(&home, &run, attempts);
    assert_eq!(stop(worker)["stop_reason"], "HUMAN_REQUESTED_STOP");

    let nearly_spent = "UPDATE runs SET seconds_used = 3599.8 WHERE seconds_used > 0";
    assert_eq!(home.research_ledger().execute(nearly_spent, []), Ok(1));
    let resumed = Output::of(&mut resume(&home, &run)).ok().json();
    assert_eq!(resumed["stop_reason"], "MAXIMUM_WALL_CLOCK_REACHED");
}
