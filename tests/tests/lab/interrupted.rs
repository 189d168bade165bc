//! Kills, stops and second workers.

use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use alpha_tests::{Home, Output, wait};
use serde_json::{Value, json};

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

/// Each candidate's end, with every decision and attempt on its way there.
fn history(home: &Home) -> Value {
    let sql = "SELECT json_group_array(json_array(expression, state, metrics,
                   (SELECT group_concat(d.state) FROM decisions d WHERE d.run_id = c.run_id AND candidate_id = c.id),
                   (SELECT group_concat(a.state) FROM simulation_attempts a WHERE candidate_id = c.id)) ORDER BY number)
               FROM candidates c";
    home.research_ledger().query_one(sql, [], |row| row.get(0)).unwrap()
}

/// An instant replay shares transactions, and a paced one commits around each request.
#[test]
fn after_any_kills_a_run_ends_as_it_would_have() {
    let mut random = fastrand::Rng::with_seed(7);
    for (candidates, pace_ms) in [(600, 0), (100, 5)] {
        let (calm, run) = with_run(candidates, pace_ms);
        calm.lab(&format!("run execute {run}")).ok();

        let (home, run) = with_run(candidates, pace_ms);
        let attempts = || {
            home.research_ledger()
                .query_one("SELECT simulation_attempts FROM runs", [], |row| row.get::<_, u32>(0))
                .unwrap()
        };
        let mut kills = 0;
        loop {
            let (before, mut worker) = (attempts(), start(&home, &run));
            wait::until("progress", || {
                (attempts() > before || worker.try_wait().unwrap().is_some()).then_some(())
            });
            std::thread::sleep(Duration::from_millis(random.u64(..40)));
            worker.kill().unwrap();
            if worker.wait().unwrap().success() {
                break;
            }
            kills += 1;
        }
        assert!(kills >= 3, "only {kills} kills");
        assert_eq!(history(&home), history(&calm));
        home.lab(&format!("verify {run}")).ok();
    }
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
