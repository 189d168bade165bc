//! Stops and second workers. `tests/faults` has the kills.

use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use alpha_tests::{Home, Output, wait};
use serde_json::json;

use crate::with_run;

fn start(home: &Home, run: &str) -> Child {
    home.lab_command(&format!("run resume {run}"))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

fn wait_for_attempts(home: &Home, run: &str, more_than: u64) -> u64 {
    let attempts =
        || home.lab(&format!("run status {run}")).ok().json()["simulation_attempts"].as_u64();
    wait::until("more attempts", || attempts().filter(|attempts| *attempts > more_than))
}

#[test]
fn a_stop_from_another_process_is_prompt_and_loses_nothing() {
    for (candidates, pace_ms) in [(4000, 0), (60, 50)] {
        let (home, run) = with_run(candidates, pace_ms);
        let worker = start(&home, &run);
        wait_for_attempts(&home, &run, 0);
        let asked = Instant::now();
        assert_eq!(
            home.lab(&format!("run stop {run} --reason lunch")).ok().stdout,
            format!("Stopped {run}: lunch\n")
        );
        let ended = Output::from(worker.wait_with_output().unwrap()).ok().json();
        assert!(asked.elapsed() < Duration::from_secs(3), "{:?}", asked.elapsed());
        assert_eq!((&ended["status"], &ended["stop_reason"]), (&json!("STOPPED"), &json!("lunch")));
        assert!(ended["distinct_candidates"].as_u64().unwrap() < candidates.into());
        home.lab(&format!("verify {run}")).ok();
    }
}

#[test]
fn a_run_has_one_worker_and_ctrl_c_stops_it() {
    let (home, run) = with_run(200, 100);
    let worker = start(&home, &run);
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
    let (home, _) = with_run(40, 100);
    home.write_limits(&[("maximum_wall_clock_seconds", 2), ("initial_candidates", 40)]);
    let run = home.create_run("--fixture fixture.json --limit-policy limits.yaml");
    let worker = start(&home, &run);
    wait_for_attempts(&home, &run, 0);
    home.lab(&format!("run stop {run}")).ok();
    let before =
        Output::from(worker.wait_with_output().unwrap()).json()["simulation_attempts"].as_u64();
    let report = home.lab(&format!("report {run}")).ok().stdout;
    std::thread::sleep(Duration::from_millis(2100));
    assert_eq!(home.lab(&format!("report {run}")).ok().stdout, report);
    let resumed = home.lab(&format!("run resume {run}")).ok().json();
    assert_eq!(resumed["stop_reason"], "MAXIMUM_WALL_CLOCK_REACHED");
    assert!(resumed["simulation_attempts"].as_u64() > before);
}
